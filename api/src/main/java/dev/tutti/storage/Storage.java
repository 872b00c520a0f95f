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

  /** Floats and doubles have their own arrays. Any other type is bits in integers of its size. */
  public static Storage of(ElementType type) {
    return switch (type.bytes()) {
      case Byte.BYTES -> BYTES;
      case Short.BYTES -> SHORTS;
      case Integer.BYTES -> type == ElementType.FLOAT ? FLOATS : INTS;
      case Long.BYTES -> type == ElementType.DOUBLE ? DOUBLES : LONGS;
      default -> throw missing(type);
    };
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
