package dev.tutti;

import java.util.Locale;

/** What the elements of a {@link Span} are. Later releases may add types. */
public enum ElementType {
  // Journals store the ordinals, so new types go last. Each has its rows in kernel.Arithmetic.
  BYTE(Byte.BYTES, false),
  SHORT(Short.BYTES, false),
  INT(Integer.BYTES, false),
  LONG(Long.BYTES, false),
  FLOAT(Float.BYTES, true),
  DOUBLE(Double.BYTES, true),
  /** One byte, which is true unless it is 0. */
  BOOLEAN(Byte.BYTES, false),
  /** A UTF-16 code unit, which has no sign. */
  CHAR(Character.BYTES, false),
  /** IEEE 754 binary16. Its sums and products are accumulated in floats, and rounded once. */
  FLOAT16(Short.BYTES, true),
  /** The upper 16 bits of a float. It is accumulated as {@link #FLOAT16} is. */
  BFLOAT16(Short.BYTES, true),
  /** Two floats, the real part first. */
  COMPLEX_FLOAT(2 * Float.BYTES, true),
  /** Two doubles, the real part first. */
  COMPLEX_DOUBLE(2 * Double.BYTES, true);

  private final String text = name().toLowerCase(Locale.ROOT);
  private final int bytes;
  private final boolean floatingPoint;

  ElementType(int bytes, boolean floatingPoint) {
    this.bytes = bytes;
    this.floatingPoint = floatingPoint;
  }

  /** The size of one element. */
  public int bytes() {
    return bytes;
  }

  /** Whether the elements are floating-point numbers of any size, real or complex. */
  public boolean isFloatingPoint() {
    return floatingPoint;
  }

  boolean isHalf() {
    return this == FLOAT16 || this == BFLOAT16;
  }

  /** The constant's name in lower case, which is that of the Java primitive if there is one. */
  @Override
  public String toString() {
    return text;
  }
}
