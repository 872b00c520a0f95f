package dev.tutti.diagnostics.replay;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** One stage of a routine in a replay. The record says how far it gets, and when. */
final class ReplayedStage extends LocalSteps {
  /** A step that the record has too. */
  sealed interface Recorded {}

  record Message(boolean isSend, Span data, int peer, long tag) implements Recorded {
    @Override
    public String toString() {
      return "%s %s %s rank %d with tag %d"
          .formatted(isSend ? "sends" : "receives", data, isSend ? "to" : "from", peer, tag);
    }
  }

  record Call(Routine routine) implements Recorded {
    @Override
    public String toString() {
      return "calls another routine";
    }
  }

  record Until(BooleanSupplier condition) implements Recorded {
    @Override
    public String toString() {
      return "waits for a condition";
    }
  }

  private final List<Runnable> local = new ArrayList<>();
  private final List<Recorded> recorded = new ArrayList<>();
  // For each recorded step, how many local ones come before it.
  private final List<Integer> localBefore = new ArrayList<>();
  private int localDone;
  private int recordedDone;

  ReplayedStage(Function<MemorySpace, Workspace> workspaces) {
    super(workspaces);
  }

  @Override
  void add(Runnable step) {
    local.add(step);
  }

  @Override
  public void send(Span data, long index, long count, int destination, long tag) {
    if (destination != PointToPoint.NO_RANK) {
      record(new Message(true, data.slice(index, count), destination, tag));
    }
  }

  @Override
  public void receive(Span data, long index, long count, int source, long tag) {
    if (source != PointToPoint.NO_RANK) {
      record(new Message(false, data.slice(index, count), source, tag));
    }
  }

  @Override
  public void call(Routine routine) {
    record(new Call(routine));
  }

  @Override
  public void until(BooleanSupplier condition) {
    record(new Until(condition));
  }

  /** Does the local steps before a recorded one, and returns that, if the stage has so many. */
  Optional<Recorded> reach(long index) {
    if (index >= recorded.size()) {
      return Optional.empty();
    }
    runLocal(localBefore.get((int) index));
    recordedDone++;
    return Optional.of(recorded.get((int) index));
  }

  /** How many steps the record has not had. */
  int unmatched() {
    return recorded.size() - recordedDone;
  }

  void finish() {
    runLocal(local.size());
    freeScratch();
  }

  private void record(Recorded step) {
    recorded.add(step);
    localBefore.add(local.size());
  }

  private void runLocal(int end) {
    while (localDone < end) {
      local.get(localDone++).run();
    }
  }
}
