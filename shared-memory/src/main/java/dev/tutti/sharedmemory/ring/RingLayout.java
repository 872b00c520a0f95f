package dev.tutti.sharedmemory.ring;

/**
 * Where things are in a ring's file. Numbers are in the machine's byte order.
 *
 * <pre>
 *   0 +--------------------------+
 *     | cells released      (8)  |  written by the reader, now and then
 *   8 | data bytes released (8)  |
 * 128 +--------------------------+
 *     | cells, one for each      |  0 stamp: sequence (32 bits), kind (8), payload bytes (24)
 *     | frame, of 64 bytes       |  8 first     16 second     24 a payload of up to 40 bytes
 *     +--------------------------+
 *     | data: longer payloads    |  each starts on a cache line, and never wraps
 *     +--------------------------+
 * </pre>
 *
 * <p>The writer stores the stamp last, with release order, and the reader loads it first, with
 * acquire order. A short message thus costs one cache line. Both ends work out where a longer
 * payload lies from the lengths before it.
 */
final class RingLayout {
  static final long CELLS_RELEASED_OFFSET = 0;
  static final long DATA_RELEASED_OFFSET = 8;

  static final long FIRST_OFFSET = 8;
  static final long SECOND_OFFSET = 16;
  static final long CELL_PAYLOAD_OFFSET = 24;
  static final int CELL_PAYLOAD_BYTES = 40;

  private static final int LINE_BYTES = 64;
  private static final int HEADER_BYTES = 2 * LINE_BYTES; // Processors prefetch lines in pairs.
  private static final int LEAST_CELLS = 16;
  private static final int FILE_BYTES_PER_CELL = 1024;
  private static final int LONGEST_PAYLOAD_BYTES = 32 * 1024;

  final int cellCount;
  final int dataOffset;
  final int dataBytes;

  /**
   * At most a quarter of the data, so that a drained ring has room for it even after a skipped tail
   * and with the reader's last releases unpublished.
   */
  final int maxPayloadBytes;

  RingLayout(int fileBytes) {
    cellCount = Math.max(LEAST_CELLS, Integer.highestOneBit(fileBytes / FILE_BYTES_PER_CELL));
    dataOffset = HEADER_BYTES + cellCount * LINE_BYTES;
    dataBytes = fileBytes - dataOffset;
    maxPayloadBytes = Math.min(LONGEST_PAYLOAD_BYTES, (dataBytes / 4) & -LINE_BYTES);
  }

  /** Where the cell of a frame is. Frames count from 0. */
  long cellOffset(long frame) {
    return HEADER_BYTES + (frame & (cellCount - 1)) * LINE_BYTES;
  }

  /** Where in the data a payload starts, if the one before ended at {@code dataEnd}. */
  int dataStart(int dataEnd, int payloadBytes) {
    return dataEnd + payloadBytes <= dataBytes ? dataEnd : 0;
  }

  /** Where that payload ends, with its padding. */
  int dataEnd(int dataEnd, int payloadBytes) {
    return dataStart(dataEnd, payloadBytes) + padded(payloadBytes);
  }

  /** How many data bytes that payload uses up, with its padding and any tail that it skips. */
  int dataCost(int dataEnd, int payloadBytes) {
    int skippedBytes = dataStart(dataEnd, payloadBytes) == dataEnd ? 0 : dataBytes - dataEnd;
    return skippedBytes + padded(payloadBytes);
  }

  static long stamp(long frame, int kind, int payloadBytes) {
    return (frame + 1) << 32 | (long) kind << 24 | payloadBytes;
  }

  /** A cell holds this frame's stamp or the previous lap's, so the sequence may overflow. */
  static boolean isStampOf(long frame, long stamp) {
    return (int) (stamp >>> 32) == (int) (frame + 1);
  }

  static int kind(long stamp) {
    return (int) stamp >>> 24;
  }

  static int payloadBytes(long stamp) {
    return (int) stamp & 0xFF_FFFF;
  }

  private static int padded(int bytes) {
    return (bytes + LINE_BYTES - 1) & -LINE_BYTES;
  }
}
