package dev.tutti.simulator;

import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Failure;
import dev.tutti.simulator.SimulationFailure.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run: its ranks, their lives and its outcome. */
final class Simulation {
  /** What a rank does from the start of its process to the end. */
  interface Program {
    void run(Rank rank) throws Throwable;
  }

  final int size;
  final List<Rank> ranks;
  final Choices choices;
  final Scheduler scheduler;
  final Meetings meetings;

  private final Program program;
  private final AtomicReference<@Nullable SimulationFailure> firstFailure = new AtomicReference<>();

  Simulation(int size, Choices choices, EngineSettings settings, Program program) {
    this.size = size;
    this.choices = choices;
    this.program = program;
    ranks = new ArrayList<>(size);
    scheduler = new Scheduler(this);
    meetings = new Meetings(this);
    for (int number = 0; number < size; number++) {
      ranks.add(new Rank(this, number, settings));
    }
  }

  void run(Duration stallLimit) {
    try (var _ = new ExitTrap(this)) {
      scheduler.start();
      new Watchdog(this, stallLimit).awaitEnd();
    }
    SimulationFailure failure = firstFailure.get();
    if (failure != null) {
      // It was made on a rank's thread, but the caller should see where the run was started.
      failure.fillInStackTrace();
      throw failure;
    }
  }

  /** The whole life of a rank's thread. */
  void live(Rank rank) {
    rank.adoptCurrentThread();
    try {
      program.run(rank);
      exited(rank, 0);
    } catch (Unwind _) {
      // Whatever ended the rank has been recorded.
    } catch (Throwable cause) {
      fail(rank, Failure.thrown(rank.number, cause));
    } finally {
      scheduler.end(rank);
    }
  }

  /** Judges the end of a rank's process. */
  void exited(Rank rank, int status) {
    if (status != 0 || rank.engine.isInSession()) {
      String when = rank.engine.isInSession() ? " before it had closed its communicator" : "";
      fail(Kind.ABORTED, rank, "rank " + rank.number + " exited with status " + status + when);
    }
  }

  void fail(Rank rank, Failure failure) {
    if (!hasFailed()) {
      Kind kind = failure.cause().isPresent() ? Kind.RANK_FAILED : Kind.ABORTED;
      firstFailure.compareAndSet(
          null,
          new SimulationFailure(
              kind,
              rank.number,
              failure.status(),
              failure.summary(),
              failure.cause().orElse(null)));
    }
  }

  void fail(Kind kind, Rank rank, String message) {
    firstFailure.compareAndSet(null, new SimulationFailure(kind, rank.number, 1, message, null));
  }

  boolean hasFailed() {
    return firstFailure.get() != null;
  }

  /** Stops the calling rank if the run has failed. */
  void unwindIfFailed() {
    if (hasFailed()) {
      throw new Unwind();
    }
  }
}
