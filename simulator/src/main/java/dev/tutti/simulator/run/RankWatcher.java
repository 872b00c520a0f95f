package dev.tutti.simulator.run;

import dev.tutti.Region;
import dev.tutti.engine.call.CallWatcher;
import dev.tutti.simulator.check.PendingBufferCheck;
import dev.tutti.simulator.log.EventLog;
import dev.tutti.simulator.threads.RankThread;
import org.jspecify.annotations.Nullable;

/** Gives a rank's regions to the trace, and lets the checker hide what its routines write. */
final class RankWatcher implements CallWatcher {
  private final EventLog log;
  private final RankThread rank;
  private final @Nullable PendingBufferCheck pendingBuffers;

  RankWatcher(EventLog log, RankThread rank, @Nullable PendingBufferCheck pendingBuffers) {
    this.log = log;
    this.rank = rank;
    this.pendingBuffers = pendingBuffers;
  }

  @Override
  public void entered(Object call) {
    resumed();
  }

  @Override
  public void resumed() {
    if (pendingBuffers != null) {
      pendingBuffers.showRoutines();
    }
  }

  @Override
  public void leaving() {
    if (pendingBuffers != null) {
      pendingBuffers.hideRoutines();
    }
  }

  @Override
  public Region region(String name) {
    return log.isOn() ? log.regions.begin(rank.number, name, () -> rank.clockNanos) : NO_REGION;
  }
}
