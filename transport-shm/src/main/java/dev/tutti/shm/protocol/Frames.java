package dev.tutti.shm.protocol;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.ElementType;
import dev.tutti.shm.channel.FrameReader;
import java.lang.foreign.MemorySegment;

/**
 * What the parts of a frame mean. The kind's low two bits are the action, and the rest is an
 * envelope's element type.
 *
 * <pre>
 * action    first      second         payload
 * MESSAGE   context    tag            the message
 * OFFER     context    tag            message bytes (8) | transfer (8)
 * FETCH     transfer   bytes wanted   none; wanting no bytes discards the message
 * DATA      0          0              the next piece of the oldest fetch
 * </pre>
 */
final class Frames {
  static final int MESSAGE = 0;
  static final int OFFER = 1;
  static final int FETCH = 2;
  static final int DATA = 3;

  static final int OFFER_BYTES = 16;

  private static final int ACTION_BITS = 2;
  private static final ElementType[] TYPES = ElementType.values();

  private Frames() {}

  @SuppressWarnings("EnumOrdinal") // The control file's version ties both ends to one numbering.
  static int kind(int action, ElementType type) {
    return type.ordinal() << ACTION_BITS | action;
  }

  static int action(int kind) {
    return kind & ((1 << ACTION_BITS) - 1);
  }

  static ElementType type(int kind) {
    return TYPES[kind >> ACTION_BITS];
  }

  static void writeOffer(MemorySegment memory, long offset, long messageBytes, long transfer) {
    memory.set(JAVA_LONG, offset, messageBytes);
    memory.set(JAVA_LONG, offset + Long.BYTES, transfer);
  }

  static long offeredBytes(FrameReader offer) {
    return offer.memory().get(JAVA_LONG, offer.payloadOffset());
  }

  static long offeredTransfer(FrameReader offer) {
    return offer.memory().get(JAVA_LONG, offer.payloadOffset() + Long.BYTES);
  }
}
