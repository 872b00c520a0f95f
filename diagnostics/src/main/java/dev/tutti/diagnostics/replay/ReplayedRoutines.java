package dev.tutti.diagnostics.replay;

import dev.tutti.Span;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.Entry.Step;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.diagnostics.journal.Shape;
import dev.tutti.diagnostics.replay.ReplayedStage.Message;
import dev.tutti.diagnostics.replay.ReplayedStage.Recorded;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Workspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs libraries' routines again, each step within the same call as in the recorded run. */
final class ReplayedRoutines {
  private static final Duration TIME_FOR_CONDITION = Duration.ofSeconds(10);
  private static final long PAUSE_NANOS = 10_000;

  private final class Run {
    final Routine routine;
    ReplayedStage stage = newStage();
    boolean hasMoreStages = true;
    @Nullable Throwable failure;

    Run(Routine routine) {
      this.routine = routine;
    }
  }

  private final EntryReader entries;
  private final SentData sent;
  private final Map<Long, Routine> starting = new HashMap<>();
  private final Map<Long, Run> runs = new HashMap<>();
  private final IdentityHashMap<MemorySpace, Workspace> workspaces = new IdentityHashMap<>();
  private @Nullable Throwable lastFailure;

  ReplayedRoutines(EntryReader entries, SentData sent) {
    this.sent = sent;
    this.entries = entries;
  }

  /** Says which routine a run has, should the record start it. */
  void expect(long run, Routine routine) {
    starting.put(run, routine);
  }

  /** What a routine last threw, which may be the cause of a recorded exception. */
  @Nullable Throwable lastFailure() {
    return lastFailure;
  }

  /** Does what the record says, or returns why the program's routine cannot. */
  Optional<String> step(Entry.Stepped record, long call) {
    Run run = runOf(record);
    if (run == null) {
      return Optional.of("the record has a routine that the program has not started");
    }
    if (run.failure != null) {
      return Optional.of("a routine threw " + run.failure + ", but went on in the record");
    }
    try {
      return record.step() == Step.PLAN || record.step() == Step.END
          ? nextStage(run, record)
          : take(run.stage.reach(record.index()).orElse(null), record, call);
    } catch (JournalException e) {
      throw e;
    } catch (RuntimeException e) {
      return Optional.of("a step of a routine threw " + e + ", but went on in the record");
    }
  }

  void close() {
    runs.values().forEach(run -> run.stage.freeScratch());
    runs.clear();
    workspaces.values().forEach(Workspace::close);
    workspaces.clear();
  }

  private @Nullable Run runOf(Entry.Stepped record) {
    if (record.step() != Step.PLAN || record.index() != 0) {
      return runs.get(record.run());
    }
    Routine routine = starting.remove(record.run());
    if (routine == null) {
      return null;
    }
    Run failed = runs.put(record.run(), new Run(routine));
    if (failed != null) {
      failed.stage.freeScratch();
    }
    return runs.get(record.run());
  }

  private Optional<String> nextStage(Run run, Entry.Stepped record) {
    if (run.stage.unmatched() != 0) {
      return Optional.of("a routine has more steps than the record: " + run.stage.unmatched());
    }
    if (run.hasMoreStages != (record.step() == Step.PLAN)) {
      return Optional.of(
          "a routine has %s stages than the record"
              .formatted(run.hasMoreStages ? "more" : "fewer"));
    }
    run.stage.finish();
    if (record.step() == Step.END) {
      runs.remove(record.run());
      return Optional.empty();
    }
    run.stage = newStage();
    try {
      run.hasMoreStages = run.routine.plan(run.stage, record.index());
    } catch (RuntimeException | Error e) {
      // If the recorded routine threw too, the record has no more of it.
      run.failure = e;
      lastFailure = e;
    }
    return Optional.empty();
  }

  private Optional<String> take(@Nullable Recorded step, Entry.Stepped record, long call) {
    if (step instanceof Message message && matches(message, record)) {
      List<Span> data = List.of(message.data());
      if (message.isSend()) {
        return sent.compare(data, call).map(difference -> "a routine " + step + ": " + difference);
      }
      entries.fill(data);
      return Optional.empty();
    }
    if (step instanceof ReplayedStage.Call(Routine called) && record.step() == Step.CALL) {
      expect(record.tag(), called);
      return Optional.empty();
    }
    if (step instanceof ReplayedStage.Until(BooleanSupplier holds) && record.step() == Step.UNTIL) {
      return await(holds);
    }
    return Optional.of(
        "a routine %s, but in the record it %s"
            .formatted(step == null ? "has no such step" : step, describe(record)));
  }

  private boolean matches(Message message, Entry.Stepped record) {
    return record.step() == (message.isSend() ? Step.SEND : Step.RECEIVE)
        && record.peer() == message.peer()
        && record.tag() == message.tag()
        && entries
            .data()
            .equals(new Shape(message.data().type(), List.of(message.data().length())));
  }

  private String describe(Entry.Stepped record) {
    String with = " rank " + record.peer() + " with tag " + record.tag();
    return switch (record.step()) {
      case SEND -> "sends " + entries.data() + " to" + with;
      case RECEIVE -> "receives " + entries.data() + " from" + with;
      case CALL -> "calls another routine";
      default -> "waits for a condition";
    };
  }

  private static Optional<String> await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > TIME_FOR_CONDITION.toNanos()) {
        return Optional.of(
            "a routine's condition held in the record, but has not within %d s"
                .formatted(TIME_FOR_CONDITION.toSeconds()));
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return Optional.empty();
  }

  private ReplayedStage newStage() {
    return new ReplayedStage(
        space -> workspaces.computeIfAbsent(space, MemorySpace::openWorkspace));
  }
}
