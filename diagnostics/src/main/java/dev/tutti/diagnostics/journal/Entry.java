package dev.tutti.diagnostics.journal;

import dev.tutti.Status;
import dev.tutti.TransportInfo;
import java.util.List;
import java.util.Optional;

/** One record of a journal, without its data. Times are nanoseconds since the rank's start. */
public sealed interface Entry {
  /** The first record of the job's file. The id ties the ranks' files to it. */
  record Job(long id, int ranks, String release) implements Entry {}

  /** The job's exit status, and the size of each rank's file by then. */
  record Ended(int status, List<Long> fileBytes) implements Entry {}

  /** The first record of a rank's file. */
  record Rank(long jobId, int rank, long epochNanos, String host, TransportInfo transport)
      implements Entry {}

  /**
   * A call begins. Its data is what it sends.
   *
   * @param note a routine's name or the reason for an abort, which a replay does not compare
   */
  record Called(long nanos, CallSummary summary, String note, String sourceLine) implements Entry {}

  /**
   * The program gets back the memory of a call. Its data is what that memory holds now.
   *
   * @param call this call's number, or a request's
   * @param isComplete false if a failure or a close may have left the memory half filled
   */
  record Delivered(long call, boolean isComplete, Status status) implements Entry {}

  /** A call ends. */
  record Returned(long nanos, List<Long> answer, Optional<Thrown> thrown) implements Entry {}

  /** The last call was made so many more times, with the same answer and nothing else. */
  record Repeated(long nanos, long count) implements Entry {}

  /**
   * A routine gets further. Its data is the message.
   *
   * @param run the request's number, or a negative number for a routine that another one called
   * @param index the stage for a plan; otherwise the place among the stage's recorded steps
   * @param tag the tag of a message, or the run that a call starts
   */
  record Stepped(long nanos, Step step, long run, long index, int peer, long tag)
      implements Entry {}

  /**
   * Another of the rank's threads goes on.
   *
   * @param call the call whose records follow, or 0 if a new one begins
   */
  record Switched(long call) implements Entry {}

  /** The rank ends its job, because its body threw. */
  record Failed(long nanos, String report) implements Entry {}

  /** What happens to a routine. */
  enum Step {
    PLAN(1),
    SEND(2),
    RECEIVE(3),
    CALL(4),
    UNTIL(5),
    END(6);

    final int code;

    Step(int code) {
      this.code = code;
    }
  }
}
