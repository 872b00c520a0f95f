package dev.tutti.kernel;

import dev.tutti.ElementType;
import dev.tutti.Op.Kind;

/**
 * The table of what the built-in ops do to each element type. No switch on the type has a default,
 * so a new type does not build until it is in each. Single elements are passed as their bits, with
 * integers sign-extended, and the caller keeps as many bits as the type has.
 */
public final class Arithmetic {
  /**
   * Shorter ranges must be combined one element at a time, since the JIT does not vectorise a loop
   * that it has mostly seen run once or twice.
   */
  public static final int LOOP_FROM = 8;

  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private Arithmetic() {}

  public static boolean supports(Kind kind, ElementType type) {
    return switch (type) {
      case BYTE, SHORT, INT, LONG -> true;
      case FLOAT, DOUBLE -> isDefinedForReals(kind);
      case BOOLEAN ->
          kind == Kind.LOGICAL_AND || kind == Kind.LOGICAL_OR || kind == Kind.LOGICAL_XOR;
      case CHAR -> kind == Kind.MIN || kind == Kind.MAX;
      // A half would round all but the lowest locations.
      case FLOAT16, BFLOAT16 -> isDefinedForReals(kind) && hasLoops(kind);
      case COMPLEX_FLOAT, COMPLEX_DOUBLE -> kind == Kind.SUM || kind == Kind.PRODUCT;
    };
  }

  /** Combines two elements that are not complex, with any op but the location ops. */
  public static long combine(Kind kind, ElementType type, long a, long b) {
    return switch (type) {
      case BYTE, SHORT, INT, LONG, BOOLEAN -> ofIntegers(kind, a, b);
      case CHAR -> ofIntegers(kind, (char) a, (char) b);
      case FLOAT16, BFLOAT16 -> ofHalves(kind, type, (short) a, (short) b);
      case COMPLEX_FLOAT, COMPLEX_DOUBLE -> throw undefined(kind, type);
      case FLOAT ->
          Float.floatToRawIntBits(
              ofFloats(kind, Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b)));
      case DOUBLE ->
          Double.doubleToRawLongBits(
              ofDoubles(kind, Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
    };
  }

  /** Works on the same range of three arrays. The JIT vectorises no loop with unequal offsets. */
  public static void combine(
      Kind kind, ElementType type, Object a, Object b, Object r, int from, int to) {
    switch (type) {
      case BYTE -> ArrayLoops.combine(kind, (byte[]) a, (byte[]) b, (byte[]) r, from, to);
      case SHORT -> ArrayLoops.combine(kind, (short[]) a, (short[]) b, (short[]) r, from, to);
      case INT -> ArrayLoops.combine(kind, (int[]) a, (int[]) b, (int[]) r, from, to);
      case LONG -> ArrayLoops.combine(kind, (long[]) a, (long[]) b, (long[]) r, from, to);
      case FLOAT -> ArrayLoops.combine(kind, (float[]) a, (float[]) b, (float[]) r, from, to);
      case DOUBLE -> ArrayLoops.combine(kind, (double[]) a, (double[]) b, (double[]) r, from, to);
      case CHAR -> ArrayLoops.combineChars(kind, (short[]) a, (short[]) b, (short[]) r, from, to);
      case FLOAT16, BFLOAT16 ->
          Halves.combine(kind, type, (short[]) a, (short[]) b, (short[]) r, from, to);
      case COMPLEX_FLOAT ->
          ComplexLoops.combine(kind, (float[]) a, (float[]) b, (float[]) r, from, to);
      case COMPLEX_DOUBLE ->
          ComplexLoops.combine(kind, (double[]) a, (double[]) b, (double[]) r, from, to);
      case BOOLEAN -> throw undefined(kind, type);
    }
  }

  /** Adds {@code tile[i]} to {@code array[at[i]]} in order, if the type has a loop for that. */
  public static boolean tryAddAt(
      ElementType type, Object array, long[] at, Object tile, int count) {
    return switch (type) {
      case BYTE, SHORT, BOOLEAN, CHAR, FLOAT16, BFLOAT16, COMPLEX_FLOAT, COMPLEX_DOUBLE -> false;
      case INT, LONG, FLOAT, DOUBLE -> ArrayLoops.tryAddAt(array, at, tile, count);
    };
  }

  /** A long that orders as the element does, for the types of the location ops. */
  public static long sortKey(ElementType type, long bits, boolean nanIsLowest) {
    return switch (type) {
      case BYTE, SHORT, INT, LONG -> bits;
      case FLOAT -> SortKeys.of(Float.intBitsToFloat((int) bits), nanIsLowest);
      case DOUBLE -> SortKeys.of(Double.longBitsToDouble(bits), nanIsLowest);
      case BOOLEAN, CHAR, FLOAT16, BFLOAT16, COMPLEX_FLOAT, COMPLEX_DOUBLE ->
          throw undefined(Kind.MIN_LOC, type);
    };
  }

  /** The element that is nearest to a whole or infinite number, or the real part of that. */
  private static long nearest(ElementType type, double value) {
    long highest = Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * type.bytes());
    return switch (type) {
      case BYTE, SHORT, INT, LONG -> Math.clamp((long) value, ~highest, highest);
      case BOOLEAN -> value == 0 ? 0 : 1;
      case CHAR -> Math.clamp((long) value, Character.MIN_VALUE, Character.MAX_VALUE);
      case FLOAT16, BFLOAT16 -> Halves.round(type, (float) value);
      case FLOAT, COMPLEX_FLOAT -> Float.floatToRawIntBits((float) value);
      case DOUBLE, COMPLEX_DOUBLE -> Double.doubleToRawLongBits(value);
    };
  }

  /** The elements of the item that stands for a reduction of nothing. */
  public static long[] identity(Kind kind, ElementType type) {
    return switch (kind) {
      case SUM, BIT_OR, BIT_XOR, LOGICAL_OR, LOGICAL_XOR -> new long[] {nearest(type, 0)};
      case PRODUCT, LOGICAL_AND -> new long[] {nearest(type, 1)};
      case BIT_AND -> new long[] {-1};
      case MIN -> new long[] {nearest(type, INFINITY)};
      case MAX -> new long[] {nearest(type, -INFINITY)};
      case MIN_LOC -> new long[] {nearest(type, INFINITY), nearest(type, INFINITY)};
      case MAX_LOC -> new long[] {nearest(type, -INFINITY), nearest(type, INFINITY)};
      case USER -> throw undefined(kind, type);
    };
  }

  /** Whether the op can combine arrays, and not only single elements. */
  public static boolean hasLoops(Kind kind) {
    return switch (kind) {
      case SUM, PRODUCT, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> true;
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR, MIN_LOC, MAX_LOC, USER -> false;
    };
  }

  private static boolean isDefinedForReals(Kind kind) {
    return switch (kind) {
      case SUM, PRODUCT, MIN, MAX, MIN_LOC, MAX_LOC -> true;
      case BIT_AND, BIT_OR, BIT_XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR, USER -> false;
    };
  }

  private static long ofIntegers(Kind kind, long a, long b) {
    return switch (kind) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case BIT_AND -> a & b;
      case BIT_OR -> a | b;
      case BIT_XOR -> a ^ b;
      case LOGICAL_AND -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> a != 0 || b != 0 ? 1 : 0;
      case LOGICAL_XOR -> (a != 0) != (b != 0) ? 1 : 0;
      default -> throw undefined(kind, ElementType.LONG);
    };
  }

  static short ofHalves(Kind kind, ElementType type, short a, short b) {
    return Halves.round(type, ofFloats(kind, Halves.toFloat(type, a), Halves.toFloat(type, b)));
  }

  private static float ofFloats(Kind kind, float a, float b) {
    return switch (kind) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      default -> throw undefined(kind, ElementType.FLOAT);
    };
  }

  private static double ofDoubles(Kind kind, double a, double b) {
    return switch (kind) {
      case SUM -> a + b;
      case PRODUCT -> a * b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      default -> throw undefined(kind, ElementType.DOUBLE);
    };
  }

  static IllegalArgumentException undefined(Kind kind, ElementType type) {
    return new IllegalArgumentException(kind + " is not defined for " + type + "s");
  }
}
