package dev.tutti.engine.link;

import dev.tutti.engine.spi.Inbox;

/** A rank's links to the ranks of its job. One thread at a time uses them, not always the same. */
public interface Links {
  /** The link to a rank of the job, this one included. The engine asks once, on first use. */
  Link to(int peer);

  /** Whether a rank's messages to itself go over its link too. */
  default boolean carriesOwnMessages() {
    return false;
  }

  /**
   * Delivers some of what has arrived, fairly, moves some of what is queued, and says whether there
   * was any.
   */
  boolean poll(Inbox inbox);
}
