package dev.tutti.simulator.outcome;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Whether a run is over, and which of its problems is the one to report. */
public final class Outcome {
  private static final int MOST_CAUSES = 10;

  private final AtomicReference<@Nullable Problem> first = new AtomicReference<>();
  private @Nullable Problem crash;
  private @Nullable Problem leftover;
  private volatile @Nullable OutOfMemoryError outOfMemory;
  private volatile boolean isOver;

  /** What went wrong. The waits that follow from a crash are no problem of their own. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(first.get())
        .filter(problem ->
            crash == null
                || (problem.outcome() != Kind.DEADLOCK && problem.outcome() != Kind.POLLING));
  }

  /** The first crash that the faults have caused. */
  public Optional<Problem> crash() {
    return Optional.ofNullable(crash);
  }

  /** The first thing that a rank has left behind. */
  public Optional<Problem> leftover() {
    return Optional.ofNullable(leftover);
  }

  public void crashed(int rank) {
    if (crash == null) {
      crash =
          Problem.ending(
              Kind.CRASHED,
              Finding.Kind.EXCEPTION,
              "rank " + rank + " crashed",
              List.of(new Site(rank, "")));
    }
  }

  /** Notes something that a rank has left behind, which is reported unless worse follows. */
  public void suspect(Problem problem) {
    if (leftover == null) {
      leftover = problem;
    }
  }

  public void fail(Problem problem) {
    if (!isOver) {
      // What follows from a request that was never awaited is better explained by that.
      boolean isConsequence =
          leftover != null
              && leftover.kind() == Finding.Kind.REQUEST_NEVER_COMPLETED
              && problem.canFollowFromAbandonedRequest();
      first.compareAndSet(null, isConsequence ? leftover : problem);
      isOver = true;
    }
  }

  /**
   * Takes what a rank threw. If a close on its way out had to wait, that may explain a run that is
   * over already.
   */
  public void thrown(Problem problem) {
    Problem earlier = first.get();
    Throwable cause = problem.cause();
    if (!isOver) {
      fail(problem);
    } else if (earlier != null
        && earlier.isFruitlessWait()
        && cause != null
        && Arrays.stream(cause.getSuppressed()).anyMatch(Unwind.class::isInstance)) {
      first.set(problem);
    }
  }

  /** Ends the run for a reason that is not the program's fault, or not a matter of its calls. */
  public void failOutside(Kind kind, int rank, String message) {
    fail(Problem.ending(kind, Finding.Kind.EXCEPTION, message, List.of(new Site(rank, ""))));
  }

  /** Records a problem, and ends the calling rank so that the program cannot catch it. */
  public Unwind stop(Problem problem) {
    fail(problem);
    return new Unwind();
  }

  /** Ends the run if that is what was thrown, and says whether so. It allocates nothing. */
  public boolean endIfOutOfMemory(@Nullable Throwable thrown) {
    Throwable cause = thrown;
    // The causes may form a circle.
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError error) {
        outOfMemory = error;
        isOver = true;
        return true;
      }
    }
    return false;
  }

  public void throwIfOutOfMemory() {
    OutOfMemoryError error = outOfMemory;
    if (error != null) {
      throw error;
    }
  }

  /** Ends the run with no problem. */
  public void abandon() {
    isOver = true;
  }

  public boolean isOver() {
    return isOver;
  }

  /** Stops the calling rank if the run is over. */
  public void unwindIfOver() {
    if (isOver) {
      throw new Unwind();
    }
  }
}
