package dev.tutti.toolkit.tasks;

/** A task threw. The cause prints as the task's own exception did, with its stack trace. */
public final class TaskException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** An exception of another process, of which only the text is known. */
  private static final class RemoteException extends Exception {
    private static final long serialVersionUID = 1L;

    RemoteException(String trace) {
      super(trace, null, false, false);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // This class's name would only be in the way.
    public String toString() {
      return "" + getMessage();
    }
  }

  /** The task's place. */
  private final long index;

  /** Where it ran. */
  private final int rank;

  /** What it threw. */
  private final String trace;

  TaskException(Messages.Failure failure) {
    super(
        "task %d failed on rank %d: %s"
            .formatted(
                failure.index(), failure.rank(), failure.trace().lines().findFirst().orElse("")),
        new RemoteException(failure.trace()));
    index = failure.index();
    rank = failure.rank();
    trace = failure.trace();
  }

  /** The task's place in its list or stream, or among those submitted one by one, from 0. */
  public long index() {
    return index;
  }

  /** The rank that ran the task. */
  public int rank() {
    return rank;
  }

  /** What {@code printStackTrace} printed for the task's exception. */
  public String trace() {
    return trace;
  }

  Messages.Failure failure() {
    return new Messages.Failure(index, rank, trace);
  }
}
