package dev.tutti;

import dev.tutti.spi.Unstable;

/**
 * A received value.
 *
 * @param source the sender's rank
 * @param tag the tag it was sent with
 */
public record Received<T>(int source, int tag, T value) {
  /** Only Tutti makes these, which may gain components. */
  @Unstable
  public Received {}
}
