package dev.tutti.testing.memory;

import dev.tutti.ElementType;

/**
 * A 16-bit floating-point format by its definition: a sign, a biased exponent and a fraction. It
 * computes in doubles, and so shares nothing with the library's conversions of bits.
 */
record HalfFormat(int fractionBits, int bias) {
  private static final HalfFormat FLOAT16 = new HalfFormat(10, 15);
  private static final HalfFormat BFLOAT16 = new HalfFormat(7, 127);
  private static final long SIGN = 0x8000;

  static HalfFormat of(ElementType type) {
    return type == ElementType.FLOAT16 ? FLOAT16 : BFLOAT16;
  }

  double value(long bits) {
    long magnitude = bits & (SIGN - 1);
    int exponent = (int) (magnitude / one());
    long significand = magnitude % one() + (exponent == 0 ? 0 : one());
    double size =
        magnitude < infinity()
            ? Math.scalb((double) significand, Math.max(1, exponent) - bias - fractionBits)
            : magnitude == infinity() ? Double.POSITIVE_INFINITY : Double.NaN;
    return (bits & SIGN) == 0 ? size : -size;
  }

  /** Ties go to the even one. */
  long nearest(double value) {
    if (Double.isNaN(value)) {
      return nan();
    }
    int exponent = Math.clamp(Math.getExponent(value), 1 - bias, bias);
    double significand = Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
    long magnitude =
        (long)
            Math.min((double) infinity(), (double) ((exponent + bias - 1) * one()) + significand);
    return Math.copySign(1, value) < 0 ? SIGN | magnitude : magnitude;
  }

  long normal(long bits) {
    return (bits & (SIGN - 1)) > infinity() ? nan() : bits & (2 * SIGN - 1);
  }

  private long one() {
    return 1L << fractionBits;
  }

  private long infinity() {
    return (2L * bias + 1) * one();
  }

  private long nan() {
    return infinity() + one() / 2;
  }
}
