package dev.tutti.engine.link;

import dev.tutti.Span;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import java.util.Optional;

/**
 * Moves bytes between this rank and one peer. Envelopes keep their order. No method blocks: what
 * cannot leave now is queued, and leaves during {@link Links#poll}. The engine also sends and
 * fetches from inside that call.
 */
public interface Link {
  /** What {@link #tryReceive} returns if it has taken nothing. */
  long NOTHING = -1;

  /** Whether the message is small enough for {@link #send}. */
  boolean carriesInline(Outgoing message);

  /**
   * Sends the envelope with its payload, and calls {@link Payload#done} once that is read. Up to
   * 192 bytes may always be sent this way.
   */
  void send(Outgoing message);

  /**
   * Sends only the envelope. The payload is done when the peer has fetched it. Any number of offers
   * can be open, and be fetched in any order.
   */
  void offer(Outgoing message);

  /**
   * Moves a message that the peer has offered into the target, and then calls {@link Payload#done}.
   * An empty target discards the message.
   */
  void fetch(long transfer, Payload target);

  /**
   * Whether native code or the peer is moving a fetched payload through its address. A failed call
   * waits for that to end.
   */
  default boolean isMovingInPlace(Payload payload) {
    return false;
  }

  /** Whether {@link #trySend} and {@link #tryReceive} can ever succeed. */
  default boolean hasFastLane() {
    return false;
  }

  /** Does as {@link #send} would, if the host span is short and need not be queued. */
  default boolean trySend(long context, long tag, Span data, long index, long count) {
    return false;
  }

  /**
   * Takes the peer's next message, if it has this context and tag, the span's type, and from {@code
   * least} to {@code most} elements. It may wait for about a millisecond, while a poll would find
   * nothing to do.
   *
   * @return the number of elements, or {@link #NOTHING}
   */
  default long tryReceive(long context, long tag, Span data, long index, long least, long most) {
    return NOTHING;
  }

  /** Whether the two ranks reach each other's {@link Host#sharedMemory}. Both answer alike. */
  default boolean sharesMemory() {
    return false;
  }

  /** Why every payload must go over this link, and none by a shortcut, if that is so. */
  default Optional<String> whyNoShortcut() {
    return Optional.empty();
  }
}
