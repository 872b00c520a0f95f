package dev.tutti.toolkit.tasks;

import dev.tutti.Codec;
import java.util.List;
import java.util.Optional;

/**
 * What the ranks of a pool say to each other, on a communicator of their own.
 *
 * <pre>
 * rank 0 to a worker   Batch    at most two are unanswered, so the next is there when one is done
 * the worker back      Report   for the batch's first tasks; the others go back into the queue
 * rank 0 to a worker   End      once all are answered
 * </pre>
 */
final class Messages {
  static final int TAG = 0;
  static final Codec<Order> ORDER = Codec.of(Order.class);
  static final Codec<Report> REPORT = Codec.of(Report.class);

  /** A message of about this size is sent without waiting for a rank that is busy with a task. */
  static final int BATCH_BYTES = 8 << 10;

  sealed interface Order {}

  /** No task is begun after so many seconds. */
  record Batch(List<byte[]> tasks, double seconds) implements Order {}

  record End(Optional<Failure> failure) implements Order {}

  /** The seconds are those of all its tasks, and of the longest. */
  record Report(List<Outcome> outcomes, double seconds, double longest) {}

  /** The bytes are the result, or else the stack trace in UTF-8. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
  record Outcome(boolean hasFailed, byte[] bytes) {}

  record Failure(long index, int rank, String trace) {}

  private Messages() {}
}
