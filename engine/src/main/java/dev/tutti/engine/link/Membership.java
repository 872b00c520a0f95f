package dev.tutti.engine.link;

import dev.tutti.TransportInfo;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;

/** Who is in the job, and who has left it. */
public interface Membership {
  int rank();

  int size();

  TransportInfo info();

  /** Says that a session starts. Sessions count from 1. It may throw to refuse. */
  default void begin(int session, Group world) {}

  /**
   * Tells the others that this rank starts nothing more in a session. It may poll until queued
   * envelopes have left, but does not wait for peers that have finished. Offers stay open.
   */
  void finish(int session, Inbox inbox);

  /**
   * Whether a peer has finished the session or has exited, and all that it sent or fetched before
   * is through. The answer may lag, but becomes true if the question is repeated.
   */
  boolean hasFinished(int peer, int session);

  /** Ends the whole job. A process does not return; otherwise the rank throws the result. */
  RuntimeException abort(Failure failure);
}
