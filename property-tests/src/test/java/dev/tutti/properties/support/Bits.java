package dev.tutti.properties.support;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.random.RandomGenerator;

/** Elements of any type as longs: integers by value, floats by their bits, with a single NaN. */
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

  public static long get(Span span, long index) {
    return switch (span.type()) {
      case BYTE -> span.getByte(index);
      case SHORT -> span.getShort(index);
      case INT -> span.getInt(index);
      case LONG -> span.getLong(index);
      case FLOAT -> Float.floatToIntBits(span.getFloat(index));
      case DOUBLE -> Double.doubleToLongBits(span.getDouble(index));
    };
  }

  public static void set(Span span, long index, long bits) {
    switch (span.type()) {
      case BYTE -> span.setByte(index, (byte) bits);
      case SHORT -> span.setShort(index, (short) bits);
      case INT -> span.setInt(index, (int) bits);
      case LONG -> span.setLong(index, bits);
      case FLOAT -> span.setFloat(index, Float.intBitsToFloat((int) bits));
      case DOUBLE -> span.setDouble(index, Double.longBitsToDouble(bits));
    }
  }

  public static long[] read(Span span) {
    Span copy = Span.zeros(span.type(), span.length());
    span.copyTo(copy);
    long[] bits = new long[(int) span.length()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = get(copy, i);
    }
    return bits;
  }

  public static Span span(ElementType type, long... bits) {
    Span span = Span.zeros(type, bits.length);
    for (int i = 0; i < bits.length; i++) {
      set(span, i, bits[i]);
    }
    return span;
  }

  /** An integer after Java's narrowing cast. */
  public static long ofInteger(ElementType type, long value) {
    return switch (type) {
      case BYTE -> (byte) value;
      case SHORT -> (short) value;
      case INT -> (int) value;
      default -> value;
    };
  }

  public static long ofReal(ElementType type, double value) {
    return type == ElementType.FLOAT
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }

  public static double real(ElementType type, long bits) {
    return type == ElementType.FLOAT
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  /** Values that overflow, tie, and round differently in every order. */
  public static long random(ElementType type, RandomGenerator random) {
    boolean awkward = random.nextInt(8) == 0;
    if (type.isFloatingPoint()) {
      return ofReal(
          type,
          awkward
              ? AWKWARD[random.nextInt(AWKWARD.length)]
              : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-8, 8)));
    }
    return ofInteger(
        type, awkward || random.nextBoolean() ? random.nextInt(-1, 2) : random.nextLong());
  }
}
