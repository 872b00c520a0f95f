package dev.tutti.testing.program;

import dev.tutti.Request;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How a program waits for its pending requests. */
public enum Waiting {
  IN_ORDER,
  IN_REVERSE,
  AWAIT_ALL,
  AWAIT_ANY,
  /** Tests first. It gives up after a while and blocks, so that a simulator sees a deadlock. */
  POLLING;

  private static final int MOST_POLLS = 50;

  void await(List<Request> requests) {
    switch (this) {
      case IN_ORDER -> requests.forEach(Request::await);
      case IN_REVERSE -> requests.reversed().forEach(Request::await);
      case AWAIT_ALL -> Request.awaitAll(requests);
      case AWAIT_ANY -> awaitEachOnce(requests);
      case POLLING -> poll(requests);
    }
  }

  private static void awaitEachOnce(List<Request> requests) {
    Set<Integer> reported = new HashSet<>();
    for (int i = 0; i < requests.size(); i++) {
      int index = Request.awaitAny(requests);
      if (index < 0 || !reported.add(index)) {
        throw new AssertionError(
            "awaitAny of %d requests gave %d after %s".formatted(requests.size(), index, reported));
      }
    }
  }

  private static void poll(List<Request> requests) {
    for (int polls = 0; polls < MOST_POLLS; polls++) {
      if (Request.testAll(requests)) {
        return;
      }
    }
    Request.awaitAll(requests);
  }
}
