package dev.tutti.shm.chronicle;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/**
 * A frame as the body of one Chronicle document. Numbers are in the machine's byte order.
 *
 * <pre>
 *    +-------------------------+
 *    | padding (0 or 4)        |  Chronicle aligns a body to 4 bytes only
 *  0 +-------------------------+
 *    | kind (4)                |
 *  4 | payload bytes (4)       |
 *  8 | first (8)               |
 * 16 | second (8)              |
 * 24 +-------------------------+
 *    | payload                 |
 *    +-------------------------+
 * </pre>
 */
final class DocumentLayout {
  /** All native memory, so that an address in any of Chronicle's mappings is an offset into it. */
  @SuppressWarnings("restricted") // The ranks' flags allow native access.
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  static final int HEADER_BYTES = 24;

  private DocumentLayout() {}

  static long frameAddress(long bodyAddress) {
    return (bodyAddress + Long.BYTES - 1) & -Long.BYTES;
  }

  static void writeHeader(long frame, int kind, int payloadBytes, long first, long second) {
    MEMORY.set(JAVA_INT, frame, kind);
    MEMORY.set(JAVA_INT, frame + 4, payloadBytes);
    MEMORY.set(JAVA_LONG, frame + 8, first);
    MEMORY.set(JAVA_LONG, frame + 16, second);
  }

  static int kind(long frame) {
    return MEMORY.get(JAVA_INT, frame);
  }

  static int payloadBytes(long frame) {
    return MEMORY.get(JAVA_INT, frame + 4);
  }

  static long first(long frame) {
    return MEMORY.get(JAVA_LONG, frame + 8);
  }

  static long second(long frame) {
    return MEMORY.get(JAVA_LONG, frame + 16);
  }
}
