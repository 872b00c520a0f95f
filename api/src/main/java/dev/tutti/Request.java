package dev.tutti;

import dev.tutti.request.MappedRequest;
import dev.tutti.spi.RankRequest;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * An operation in progress. Its spans belong to the library until {@link #await} has returned or
 * {@link #test} has said true. Both advance every pending operation of the rank, and both throw if
 * the operation failed.
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
public interface Request {
  /**
   * Waits for completion. Returns the message's status, or {@link Status#NONE} if there is none.
   */
  Status await();

  /** Whether the operation is complete; if so, {@link #await} returns its status at once. */
  boolean test();

  /**
   * Withdraws a receive that no message has matched yet, which completes it.
   *
   * @return false if it is too late, and the receive must still be awaited
   * @throws TuttiException if this is not a receive
   */
  boolean cancel();

  /**
   * Awaits this request on a virtual thread of its own, which also runs what depends on the future.
   * Cancelling the future does not cancel the request.
   *
   * @throws TuttiException if a pending call of the rank uses memory that only one thread may touch
   */
  default CompletableFuture<Status> toFuture() {
    return CompletableFuture.supplyAsync(this::await, Thread::startVirtualThread);
  }

  /** Waits until all are complete, or one has failed. */
  static void awaitAll(List<? extends Request> requests) {
    if (!requests.isEmpty()) {
      rankOf(requests).awaitAllOf(MappedRequest.plain(requests));
    }
  }

  /** Waits until all are complete, or one has failed. */
  static void awaitAll(Request... requests) {
    awaitAll(Arrays.asList(requests));
  }

  /** Whether all are complete. */
  static boolean testAll(List<? extends Request> requests) {
    return requests.isEmpty() || rankOf(requests).testAllOf(MappedRequest.plain(requests));
  }

  /** Whether all are complete. */
  static boolean testAll(Request... requests) {
    return testAll(Arrays.asList(requests));
  }

  /**
   * Waits for one request whose completion no wait or test has reported yet. Repeated calls thus
   * give each index once. Each looks at the whole list, so for many requests use a {@link
   * RequestSet}.
   *
   * @return its index, or -1 if all have been reported
   */
  static int awaitAny(List<? extends Request> requests) {
    return requests.isEmpty() ? -1 : rankOf(requests).awaitAnyOf(MappedRequest.plain(requests));
  }

  /** See {@link #awaitAny(List)}. */
  static int awaitAny(Request... requests) {
    return awaitAny(Arrays.asList(requests));
  }

  /**
   * Like {@link #awaitAny(List)}, but returns -1 instead of waiting. So -1 does not mean that all
   * are complete: a polling loop counts the indices that it gets.
   */
  static int testAny(List<? extends Request> requests) {
    return requests.isEmpty() ? -1 : rankOf(requests).testAnyOf(MappedRequest.plain(requests));
  }

  /** See {@link #testAny(List)}. */
  static int testAny(Request... requests) {
    return testAny(Arrays.asList(requests));
  }

  private static RankRequest rankOf(List<? extends Request> requests) {
    if (MappedRequest.plain(requests.getFirst()) instanceof RankRequest first) {
      return first;
    }
    throw new TuttiException(
        TuttiException.Kind.INVALID_ARGUMENT,
        "request 0 is " + requests.getFirst() + ", which no communicator made");
  }
}
