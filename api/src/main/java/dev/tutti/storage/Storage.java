package dev.tutti.storage;

import dev.tutti.ElementType;

/** The kind of array that holds a type's elements. It says nothing about their arithmetic. */
public enum Storage {
  BYTES(byte[].class),
  SHORTS(short[].class),
  INTS(int[].class),
  LONGS(long[].class),
  FLOATS(float[].class),
  DOUBLES(double[].class);

  private final Class<?> arrayType;

  Storage(Class<?> arrayType) {
    this.arrayType = arrayType;
  }

  /**
   * Floats and doubles have their own arrays, also as the parts of complex numbers. Any other type
   * is bits in integers of its size.
   */
  public static Storage of(ElementType type) {
    ElementType part = partOf(type);
    return switch (part.bytes()) {
      case Byte.BYTES -> BYTES;
      case Short.BYTES -> SHORTS;
      case Integer.BYTES -> part == ElementType.FLOAT ? FLOATS : INTS;
      case Long.BYTES -> part == ElementType.DOUBLE ? DOUBLES : LONGS;
      default -> throw missing(type);
    };
  }

  /** The type of a complex number's two parts, or else the type itself. */
  public static ElementType partOf(ElementType type) {
    return type == ElementType.COMPLEX_FLOAT
        ? ElementType.FLOAT
        : type == ElementType.COMPLEX_DOUBLE ? ElementType.DOUBLE : type;
  }

  /** Whether an element takes two places in an array, so that no loop over single ones serves. */
  public static boolean isPair(ElementType type) {
    return type == ElementType.COMPLEX_FLOAT || type == ElementType.COMPLEX_DOUBLE;
  }

  public boolean isKindOf(Object array) {
    return array.getClass() == arrayType;
  }

  /** The error for a type of a size that nothing stores. */
  public static IllegalArgumentException missing(ElementType type) {
    return new IllegalArgumentException(
        "no storage for " + type + "s of " + type.bytes() + " bytes");
  }
}
