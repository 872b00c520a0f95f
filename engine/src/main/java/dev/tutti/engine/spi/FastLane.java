package dev.tutti.engine.spi;

import dev.tutti.Span;

/**
 * Sends and receives an inline message on the spot, or does nothing. The messages are ordinary
 * ones: the other end may handle them either way. Spans are on the host, and peers are other ranks.
 *
 * @deprecated as {@link Transport} is
 */
@Deprecated(since = "0.2.0")
public interface FastLane {
  /** What {@link #tryReceive} returns if it has taken nothing. */
  long NOTHING = -1;

  /** Does as {@link Transport#send} would, if the message is short and need not be queued. */
  boolean trySend(int destination, long context, long tag, Span data, long index, long count);

  /**
   * Takes the source's next message, if it has this context and tag, the span's type, and from
   * {@code least} to {@code most} elements. It may wait for a few microseconds.
   *
   * @return the number of elements, or {@link #NOTHING}
   */
  long tryReceive(int source, long context, long tag, Span data, long index, long least, long most);
}
