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
  DOUBLE(Double.BYTES, true);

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

  /** Whether this is {@link #FLOAT} or {@link #DOUBLE}. */
  public boolean isFloatingPoint() {
    return floatingPoint;
  }

  /** The name of the Java primitive type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
