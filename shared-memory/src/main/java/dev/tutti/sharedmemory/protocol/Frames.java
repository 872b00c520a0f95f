package dev.tutti.sharedmemory.protocol;

import dev.tutti.ElementType;

/**
 * What the parts of a frame mean. The kind's low three bits are the action, and the rest is an
 * envelope's element type.
 *
 * <pre>
 * action    first      second         payload
 * MESSAGE   context    tag            the message
 * OFFER     context    tag            an {@link Offer}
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
}
