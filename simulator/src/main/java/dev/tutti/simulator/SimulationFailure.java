package dev.tutti.simulator;

import dev.tutti.simulator.outcome.Problem;

/** A simulated job did not succeed. If a rank threw, that is the cause. */
public final class SimulationFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** How the job ended. Later releases may add ways. */
  public enum Kind {
    /** A rank threw. */
    RANK_FAILED,
    /** A rank called {@code abort}, or exited early. */
    ABORTED,
    /** Every rank that has not finished waits for another. */
    DEADLOCK,
    /** Ranks have spent the budget of polls while nothing else happened. */
    POLLING,
    /** A rank crashed, as the {@link Faults} said. What others threw afterwards is suppressed. */
    CRASHED,
    /** The running rank waits, outside Tutti, for one that is not running. */
    STALLED,
    /** The thread that started the run was interrupted. */
    INTERRUPTED
  }

  private final Kind kind;
  private final int rank;
  private final int exitStatus;

  SimulationFailure(Problem problem) {
    super(problem.description(), problem.cause());
    kind = problem.outcome();
    rank = problem.sites().getFirst().rank();
    exitStatus = problem.exitStatus();
  }

  /** How the job ended. */
  public Kind kind() {
    return kind;
  }

  /** The rank that failed first; in a deadlock, the lowest that waits. */
  public int rank() {
    return rank;
  }

  /** The status with which a job of processes would have exited. */
  public int exitStatus() {
    return exitStatus;
  }
}
