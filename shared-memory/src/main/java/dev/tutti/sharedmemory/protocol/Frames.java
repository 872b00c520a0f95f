package dev.tutti.sharedmemory.protocol;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.ElementType;
import dev.tutti.sharedmemory.channel.FrameReader;
import java.lang.foreign.MemorySegment;

/**
 * What the parts of a frame mean. The kind's low three bits are the action, and the rest is an
 * envelope's element type.
 *
 * <pre>
 * action    first      second         payload
 * MESSAGE   context    tag            the message
 * OFFER     context    tag            message bytes (8) | location (8) | transfer (4) | helps (4)
 * FETCH     transfer   bytes wanted   none; wanting no bytes completes the send
 * DATA      0          0              the next piece of the oldest fetch
 * SPLIT     transfer   location       none; a fetch that asks the sender to copy its half there
 * HALF      0          0              none; answers the oldest fetch, which is a SPLIT
 * </pre>
 */
final class Frames {
  static final int MESSAGE = 0;
  static final int OFFER = 1;
  static final int FETCH = 2;
  static final int DATA = 3;
  static final int SPLIT = 4;
  static final int HALF = 5;

  static final int OFFER_BYTES = 24;

  private static final int LOCATION_OFFSET = 8;
  private static final int TRANSFER_OFFSET = 16;
  private static final int HELPS_OFFSET = 20;
  private static final int ACTION_BITS = 3;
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

  static void writeOffer(
      MemorySegment memory,
      long offset,
      long messageBytes,
      long location,
      int transfer,
      boolean helps) {
    memory.set(JAVA_LONG, offset, messageBytes);
    memory.set(JAVA_LONG, offset + LOCATION_OFFSET, location);
    memory.set(JAVA_INT, offset + TRANSFER_OFFSET, transfer);
    memory.set(JAVA_INT, offset + HELPS_OFFSET, helps ? 1 : 0);
  }

  static long offeredBytes(FrameReader offer) {
    return offer.memory().get(JAVA_LONG, offer.payloadOffset());
  }

  static long offeredLocation(FrameReader offer) {
    return offer.memory().get(JAVA_LONG, offer.payloadOffset() + LOCATION_OFFSET);
  }

  static boolean offersHelp(FrameReader offer) {
    return offer.memory().get(JAVA_INT, offer.payloadOffset() + HELPS_OFFSET) != 0;
  }

  static int offeredTransfer(FrameReader offer) {
    return offer.memory().get(JAVA_INT, offer.payloadOffset() + TRANSFER_OFFSET);
  }
}
