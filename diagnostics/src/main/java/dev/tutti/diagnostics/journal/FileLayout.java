package dev.tutti.diagnostics.journal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The layout of a file. Words are 32 bits, little-endian.
 *
 * <pre>
 * file   | "TUTTIJNL" | version | checksum | frame ...
 * frame  | length, top bit set in a record's last frame | checksum | bytes ... | checksum |
 * </pre>
 *
 * The length has a checksum of its own, so that damage to it is not taken for an unfinished write.
 */
final class FileLayout {
  static final int VERSION = 2;
  static final int WORD = Integer.BYTES;
  static final int MAGIC_BYTES = 8;
  static final int PREAMBLE_BYTES = MAGIC_BYTES + 2 * WORD;
  static final int HEAD_BYTES = 2 * WORD;
  static final int MOST_BYTES = 1 << 16;
  static final int LAST = 1 << 31;
  static final int MOST_TEXT_BYTES = 1 << 18;

  private FileLayout() {}

  static byte[] magic() {
    return "TUTTIJNL".getBytes(US_ASCII);
  }

  static ByteBuffer words(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  /** Covers the frame's place in the file too, so that frames cannot be lost or moved unseen. */
  static int checksum(long position, ByteBuffer frame, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(words(new byte[Long.BYTES]).putLong(0, position));
    crc.update(frame.slice(from, length));
    return (int) crc.getValue();
  }
}
