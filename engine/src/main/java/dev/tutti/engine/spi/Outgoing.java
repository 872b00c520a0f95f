package dev.tutti.engine.spi;

import dev.tutti.ElementType;

/** A message to send: its envelope and its payload. */
public interface Outgoing extends Payload {
  /** The receiving rank. */
  int destination();

  /** Names a communicator's channel. Any long. */
  long context();

  /** Any long. */
  long tag();

  /** What the payload's elements are. */
  ElementType type();

  /** Whether it must not be done before it is fetched, even if its payload has been copied. */
  default boolean isSynchronous() {
    return false;
  }

  /** Whether its rank is blocked until it is done, and so has time to help move it. */
  default boolean isAwaited() {
    return false;
  }

  /**
   * Whether the receiver will likely fetch nothing, so that no data should leave before it asks.
   */
  default boolean hasShortcut() {
    return false;
  }

  /**
   * Whether its call may fail, and give its memory back to the program, while the receiver may
   * still fetch it. Native code should then get its address only once the receiver has asked.
   */
  default boolean mayBeAbandoned() {
    return false;
  }
}
