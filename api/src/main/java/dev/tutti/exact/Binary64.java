package dev.tutti.exact;

/** The fields of a double's bits. A finite one is ± significand × 2^exponent. */
final class Binary64 {
  static final int FRACTION_BITS = Double.PRECISION - 1;
  static final long NEGATIVE_ZERO = Long.MIN_VALUE;

  /** The exponent field of infinities and NaN, and the field's mask. */
  static final int NOT_FINITE = 0x7ff;

  private static final long FRACTION = (1L << FRACTION_BITS) - 1;
  private static final long EXPONENT = (long) NOT_FINITE << FRACTION_BITS;

  private Binary64() {}

  /** The twelve bits above the fraction. */
  static int signAndExponent(long bits) {
    return (int) (bits >>> FRACTION_BITS);
  }

  static int exponentField(long bits) {
    return signAndExponent(bits) & NOT_FINITE;
  }

  static boolean isNormal(int exponentField) {
    return exponentField > 0 && exponentField < NOT_FINITE;
  }

  static long normalSignificand(long bits) {
    return (bits & FRACTION) | (1L << FRACTION_BITS);
  }

  static long significand(long bits) {
    // The addition carries into the sign unless the exponent field is 0. Zeros make a branch slow.
    long leadingOne = ((bits & EXPONENT) + EXPONENT) >>> 63 << FRACTION_BITS;
    return (bits & FRACTION) | leadingOne;
  }

  static int exponent(long bits) {
    return Math.max(1, exponentField(bits)) - 1 + Precision.DOUBLE.leastExponent;
  }
}
