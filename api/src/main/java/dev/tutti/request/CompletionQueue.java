package dev.tutti.request;

import dev.tutti.Request;

/** Tells which of one rank's requests have completed, at a cost that the others do not add to. */
public interface CompletionQueue {
  /** What {@link #next} gives if it has no request to name. */
  long NONE = -1;

  /** Watches a request under a number of at least 0. */
  void add(long number, Request request);

  /**
   * Stops watching a request that is over, well or badly, and returns its number. The caller must
   * still await it.
   *
   * @param waits whether to wait for one, if any is watched
   */
  long next(boolean waits);
}
