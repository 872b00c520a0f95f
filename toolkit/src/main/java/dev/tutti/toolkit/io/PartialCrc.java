package dev.tutti.toolkit.io;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * What some pieces of a file add to its CRC-32. If each byte is in one rank's pieces, the exclusive
 * or of the ranks' values is the CRC-32 of the file, however it was cut.
 *
 * <p>That holds because crc(A B) = crc(A) * x^(bits in B) + crc(B), as polynomials over GF(2).
 */
public final class PartialCrc {
  // The highest bit of an int is the coefficient of x^0.
  private static final int POLYNOMIAL = 0xEDB88320;
  private static final int ONE = 1 << 31;
  private static final int X_TO_THE_8 = ONE >>> Byte.SIZE;

  private final CRC32 crc = new CRC32();
  private int value;
  private long end;

  // Pieces mostly come at equal steps.
  private long lastStep;
  private int lastFactor = ONE;

  /** Adds the remaining bytes, without consuming them. Pieces come in the order of the file. */
  public void add(ByteBuffer piece, long position) {
    crc.reset();
    crc.update(piece.duplicate());
    advanceTo(position + piece.remaining());
    value ^= (int) crc.getValue();
  }

  public int valueIn(long fileSize) {
    advanceTo(fileSize);
    return value;
  }

  private void advanceTo(long position) {
    if (position - end != lastStep) {
      lastStep = position - end;
      lastFactor = ONE;
      int square = X_TO_THE_8;
      for (long rest = lastStep; rest > 0; rest >>= 1, square = multiply(square, square)) {
        lastFactor = (rest & 1) == 0 ? lastFactor : multiply(lastFactor, square);
      }
    }
    value = multiply(value, lastFactor);
    end = position;
  }

  private static int multiply(int left, int right) {
    int product = 0;
    int term = right;
    for (int rest = left; rest != 0; rest <<= 1) {
      product ^= rest < 0 ? term : 0;
      term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : POLYNOMIAL);
    }
    return product;
  }
}
