package dev.tutti.testing.memory;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Elements of any type as longs: integers by value, floats by their bits, with a single NaN. A
 * complex number is two longs, and the methods on single longs take one part. This is all that the
 * model knows about each type, and it uses none of the library's arithmetic.
 */
public final class Bits {
  private static final double[] AWKWARD = {
    0.0,
    -0.0,
    1,
    -1,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Float.MIN_VALUE,
    0x1p-24,
    65504,
    Float.MAX_VALUE
  };

  private Bits() {}

  /** How many longs an element is. */
  public static int parts(ElementType type) {
    return type == ElementType.COMPLEX_FLOAT || type == ElementType.COMPLEX_DOUBLE ? 2 : 1;
  }

  /** Whether the type is float16 or bfloat16. */
  public static boolean isHalf(ElementType type) {
    return type == ElementType.FLOAT16 || type == ElementType.BFLOAT16;
  }

  private static long get(MemorySegment memory, ElementType type, long index) {
    return normal(
        type,
        switch (type.bytes() / parts(type)) {
          case Byte.BYTES -> memory.getAtIndex(ValueLayout.JAVA_BYTE, index);
          case Short.BYTES -> memory.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index);
          case Integer.BYTES -> memory.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index);
          default -> memory.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index);
        });
  }

  private static void set(MemorySegment memory, ElementType type, long index, long bits) {
    switch (type.bytes() / parts(type)) {
      case Byte.BYTES -> memory.setAtIndex(ValueLayout.JAVA_BYTE, index, (byte) bits);
      case Short.BYTES -> memory.setAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index, (short) bits);
      case Integer.BYTES -> memory.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index, (int) bits);
      default -> memory.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index, bits);
    }
  }

  /** The one long that stands for all with this value. */
  public static long normal(ElementType type, long bits) {
    return switch (type) {
      case BOOLEAN -> bits == 0 ? 0 : 1;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT16, BFLOAT16 -> HalfFormat.of(type).normal(bits);
      case FLOAT, COMPLEX_FLOAT -> Float.floatToIntBits(Float.intBitsToFloat((int) bits));
      case DOUBLE, COMPLEX_DOUBLE -> Double.doubleToLongBits(Double.longBitsToDouble(bits));
    };
  }

  /** The elements of a span in any memory space. */
  public static long[] read(Span span) {
    Span copy = Span.zeros(span.type(), span.length());
    span.copyTo(copy);
    MemorySegment memory = copy.segment();
    long[] bits = new long[(int) span.length() * parts(span.type())];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = get(memory, span.type(), i);
    }
    return bits;
  }

  /** A new array of these elements. */
  public static Span span(ElementType type, long... bits) {
    Span span = Span.zeros(type, bits.length / parts(type));
    MemorySegment memory = span.segment();
    for (int i = 0; i < bits.length; i++) {
      set(memory, type, i, bits[i]);
    }
    return span;
  }

  /** A number after Java's cast to the type. A half is rounded from the float. */
  public static long ofNumber(ElementType type, Number number) {
    return switch (type) {
      case BOOLEAN -> number.doubleValue() == 0 ? 0 : 1;
      case BYTE -> number.byteValue();
      case SHORT -> number.shortValue();
      case CHAR -> (char) number.intValue();
      case INT -> number.intValue();
      case LONG -> number.longValue();
      case FLOAT16, BFLOAT16 -> HalfFormat.of(type).nearest(number.floatValue());
      case FLOAT, COMPLEX_FLOAT -> Float.floatToIntBits(number.floatValue());
      case DOUBLE, COMPLEX_DOUBLE -> Double.doubleToLongBits(number.doubleValue());
    };
  }

  /** Likewise, but the whole element, whose imaginary part is zero if it has one. */
  public static long[] element(ElementType type, Number number) {
    return Arrays.copyOf(new long[] {ofNumber(type, number)}, parts(type));
  }

  /** The element at an index of some, with the numbers as Java prints them. */
  public static String text(ElementType type, long[] bits, int index) {
    return parts(type) == 1
        ? text(type, bits[index])
        : "(" + text(type, bits[2 * index]) + ", " + text(type, bits[2 * index + 1]) + ")";
  }

  private static String text(ElementType type, long bits) {
    return switch (type) {
      case FLOAT16, BFLOAT16, FLOAT, COMPLEX_FLOAT -> Float.toString((float) real(type, bits));
      case DOUBLE, COMPLEX_DOUBLE -> Double.toString(real(type, bits));
      case BYTE, SHORT, CHAR, INT, LONG -> Long.toString(bits);
      case BOOLEAN -> Boolean.toString(bits != 0);
    };
  }

  /** The value of a floating-point element. */
  public static double real(ElementType type, long bits) {
    return switch (type) {
      case FLOAT16, BFLOAT16 -> HalfFormat.of(type).value(bits);
      case FLOAT, COMPLEX_FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE, COMPLEX_DOUBLE -> Double.longBitsToDouble(bits);
      case BOOLEAN, BYTE, SHORT, CHAR, INT, LONG ->
          throw new IllegalArgumentException(type + "s are integers");
    };
  }

  /** Floating-point elements, rounded to another such type. */
  public static long[] convert(ElementType from, long[] bits, ElementType to) {
    return Arrays.stream(bits).map(each -> ofNumber(to, real(from, each))).toArray();
  }

  /** Values that overflow, tie, and round differently in every order. */
  public static long random(ElementType type, RandomGenerator random) {
    boolean awkward = random.nextInt(8) == 0;
    if (type.isFloatingPoint()) {
      return ofNumber(
          type,
          awkward
              ? AWKWARD[random.nextInt(AWKWARD.length)]
              : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-8, 8)));
    }
    return ofNumber(
        type, awkward || random.nextBoolean() ? random.nextInt(-1, 2) : random.nextLong());
  }
}
