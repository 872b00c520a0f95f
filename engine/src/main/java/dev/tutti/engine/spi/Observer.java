package dev.tutti.engine.spi;

import java.util.List;

/** Watches one rank at the communicator's boundary. Without one, the engine does none of this. */
public interface Observer {
  /** A question whose answer depends on timing. */
  enum Query {
    /** 1 if the request, or all the requests, were complete; otherwise 0. */
    TEST,
    /** The index that a test of any request returned. */
    TEST_ANY,
    /** The index that a wait for any request returned. */
    AWAIT_ANY,
    /** 1 if a probe that does not wait found a message; otherwise 0. */
    PROBE,
    /** 1 if the receive was cancelled; otherwise 0. */
    CANCEL,
    /** The clock's nanoseconds. */
    TIME
  }

  /** A call has valid arguments and is about to start. Throwing refuses it. */
  default void started(Call call) {}

  /** Whether a collective that has started may move data yet. Asked again until it may. */
  default boolean admits(Call collective) {
    return true;
  }

  /** A call has completed or failed. */
  default void completed(Call call) {}

  /** The program has learnt that an asynchronous call is over, and its memory is its own again. */
  default void reported(Call call) {}

  /** The rank has got a new communicator. */
  default void opened(Group group) {}

  /** The program is closing a communicator. */
  default void closed(Group group) {}

  /** The rank is about to block on these calls. The list is empty when it goes on again. */
  default void waiting(List<? extends Call> calls) {}

  /** The program has been given an answer. */
  default void answered(Query query, long answer) {}
}
