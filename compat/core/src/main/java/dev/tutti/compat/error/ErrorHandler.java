package dev.tutti.compat.error;

import dev.tutti.TuttiException;

/** Decides whether the errors of one communicator end the job, or go back to the program. */
public final class ErrorHandler {
  /** The job that an error may end. */
  public interface Job {
    /** This rank's number among all, or -1 if it has none yet. */
    int rank();

    /** Ends the job, if it is running. */
    void fail(TuttiException cause);
  }

  private final Job job;
  private volatile boolean isFatal;

  public ErrorHandler(Job job, boolean isFatal) {
    this.job = job;
    this.isFatal = isFatal;
  }

  public boolean isFatal() {
    return isFatal;
  }

  public void setFatal(boolean isFatal) {
    this.isFatal = isFatal;
  }

  /** The handler that a new communicator inherits. */
  public ErrorHandler copy() {
    return new ErrorHandler(job, isFatal);
  }

  /**
   * Ends the job, or else returns the error for the program. Its cause is always a {@link
   * TuttiException}, from which the checker tells the kind of bug.
   */
  public MpiError handle(String call, RuntimeException thrown) {
    if (thrown instanceof MpiError handled && handled.getCause() instanceof TuttiException) {
      return handled;
    }
    ErrorClass errorClass = classOf(thrown);
    TuttiException cause =
        thrown instanceof TuttiException own ? own : describe(call, errorClass, thrown);
    if (isFatal && endsJob(errorClass)) {
      job.fail(cause);
    }
    return new MpiError(errorClass, String.valueOf(cause.getMessage()), cause);
  }

  /** These have sent nothing, and a Java programmer expects to be able to catch them. */
  private static boolean endsJob(ErrorClass errorClass) {
    return errorClass != ErrorClass.BUFFER
        && errorClass != ErrorClass.COUNT
        && errorClass != ErrorClass.UNSUPPORTED_OPERATION;
  }

  private static ErrorClass classOf(RuntimeException thrown) {
    return switch (thrown) {
      case MpiError error -> error.errorClass;
      case TuttiException error -> ErrorClass.of(error.kind());
      default -> ErrorClass.ARG;
    };
  }

  private TuttiException describe(String call, ErrorClass errorClass, RuntimeException thrown) {
    String place = job.rank() < 0 ? call : call + " on rank " + job.rank();
    return thrown instanceof MpiError
        ? new TuttiException(
            errorClass.kind(), place + ": " + thrown.getMessage(), thrown.getCause())
        : new TuttiException(errorClass.kind(), place + ": " + thrown, thrown);
  }
}
