package dev.tutti.exact;

/** A format to round to. */
enum Precision {
  FLOAT(Float.PRECISION, Float.MIN_EXPONENT),
  DOUBLE(Double.PRECISION, Double.MIN_EXPONENT);

  final int bits;

  /** The exponent of the smallest subnormal. */
  final int leastExponent;

  Precision(int bits, int leastNormalExponent) {
    this.bits = bits;
    this.leastExponent = leastNormalExponent - (bits - 1);
  }
}
