package dev.tutti.testing.memory;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.random.RandomGenerator;

/**
 * Elements of any type as longs: integers by value, floats by their bits, with a single NaN. This
 * is all that the model knows about each type, and it uses none of the library's arithmetic.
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
    Float.MAX_VALUE
  };

  private Bits() {}

  private static long get(Span span, long index) {
    return switch (span.type()) {
      case BYTE -> span.getByte(index);
      case SHORT -> span.getShort(index);
      case INT -> span.getInt(index);
      case LONG -> span.getLong(index);
      case FLOAT -> Float.floatToIntBits(span.getFloat(index));
      case DOUBLE -> Double.doubleToLongBits(span.getDouble(index));
    };
  }

  private static void set(Span span, long index, long bits) {
    switch (span.type()) {
      case BYTE -> span.setByte(index, (byte) bits);
      case SHORT -> span.setShort(index, (short) bits);
      case INT -> span.setInt(index, (int) bits);
      case LONG -> span.setLong(index, bits);
      case FLOAT -> span.setFloat(index, Float.intBitsToFloat((int) bits));
      case DOUBLE -> span.setDouble(index, Double.longBitsToDouble(bits));
    }
  }

  /** The elements of a span in any memory space. */
  public static long[] read(Span span) {
    Span copy = Span.zeros(span.type(), span.length());
    span.copyTo(copy);
    long[] bits = new long[(int) span.length()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = get(copy, i);
    }
    return bits;
  }

  /** A new array of these elements. */
  public static Span span(ElementType type, long... bits) {
    Span span = Span.zeros(type, bits.length);
    for (int i = 0; i < bits.length; i++) {
      set(span, i, bits[i]);
    }
    return span;
  }

  /** A number after Java's cast to the type. */
  public static long ofNumber(ElementType type, Number number) {
    return switch (type) {
      case BYTE -> number.byteValue();
      case SHORT -> number.shortValue();
      case INT -> number.intValue();
      case LONG -> number.longValue();
      case FLOAT -> Float.floatToIntBits(number.floatValue());
      case DOUBLE -> Double.doubleToLongBits(number.doubleValue());
    };
  }

  /** An element as Java prints it. */
  public static String text(ElementType type, long bits) {
    return switch (type) {
      case FLOAT -> Float.toString((float) real(type, bits));
      case DOUBLE -> Double.toString(real(type, bits));
      case BYTE, SHORT, INT, LONG -> Long.toString(bits);
    };
  }

  /** The value of a floating-point element. */
  public static double real(ElementType type, long bits) {
    return switch (type) {
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case BYTE, SHORT, INT, LONG -> throw new IllegalArgumentException(type + "s are integers");
    };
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
