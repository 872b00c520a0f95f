package dev.tutti.simulator.network;

import dev.tutti.engine.matching.OpenCommunicators;
import dev.tutti.simulator.network.Inbound.InFlight;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import org.jspecify.annotations.Nullable;

/** One rank's place in the network: what has reached it, and what is on its way. */
public final class Node {
  public final RankThread rank;
  public final OpenCommunicators communicators = new OpenCommunicators();
  final Inbound inbound = new Inbound();
  int packetsOnTheirWay;

  /** When the last payload that it sent has left. */
  long linkFreeNanos;

  private final RunContext run;
  private final Scheduler scheduler;
  private final boolean matchesLate;

  // Made on first use, since a rank that only joins collectives needs none.
  private @Nullable MessageMatcher matcher;

  Node(RunContext run, Scheduler scheduler, RankThread rank, boolean matchesLate) {
    this.run = run;
    this.scheduler = scheduler;
    this.rank = rank;
    this.matchesLate = matchesLate;
  }

  public MessageMatcher matcher() {
    if (matcher == null) {
      matcher = new MessageMatcher(run, this, matchesLate);
    }
    return matcher;
  }

  public boolean mayHaveMoves() {
    return matcher != null && matcher.mayHaveMoves();
  }

  public void dropUnwantedMessages() {
    if (matcher != null) {
      matcher.dropUnwanted();
    }
  }

  void accept(InFlight packet) {
    inbound.add(packet);
    scheduler.wake(rank);
  }
}
