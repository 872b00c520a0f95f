package dev.tutti.exact;

/** The state of an exact sum: the finite terms, and which special ones have been seen. */
final class Accumulator {
  // The bits of `seen`. A NaN counts as both infinities.
  static final int KINDS = 4;
  private static final int NEGATIVE_ZERO = 1;
  private static final int OTHER_FINITE = 2;
  private static final int POSITIVE_INFINITY = 4;
  private static final int NEGATIVE_INFINITY = 8;

  final FixedPoint finite = new FixedPoint();
  int seen;

  void add(double value) {
    long bits = Double.doubleToRawLongBits(value);
    if (Double.isFinite(value)) {
      seen |= bits == Binary64.NEGATIVE_ZERO ? NEGATIVE_ZERO : OTHER_FINITE;
      finite.add(Binary64.significand(bits), Binary64.exponent(bits), bits);
    } else {
      seen |= (value < 0 ? 0 : POSITIVE_INFINITY) | (value > 0 ? 0 : NEGATIVE_INFINITY);
    }
  }

  void addProduct(double x, double y) {
    if (x == 0 || y == 0 || !Double.isFinite(x) || !Double.isFinite(y)) {
      add(x * y);
      return;
    }
    long xBits = Double.doubleToRawLongBits(x);
    long yBits = Double.doubleToRawLongBits(y);
    long a = Binary64.significand(xBits);
    long b = Binary64.significand(yBits);
    int exponent = Binary64.exponent(xBits) + Binary64.exponent(yBits);
    seen |= OTHER_FINITE;
    finite.add(a * b, exponent, xBits ^ yBits);
    finite.add(Math.multiplyHigh(a, b), exponent + Long.SIZE, xBits ^ yBits);
  }

  /** Whether no further finite term can change the sign that an exact zero would have. */
  boolean knowsSignOfZero() {
    return (seen & OTHER_FINITE) != 0;
  }

  double round(Precision precision) {
    return switch (seen & (POSITIVE_INFINITY | NEGATIVE_INFINITY)) {
      case 0 -> finite.round(precision, seen == NEGATIVE_ZERO ? -0.0 : 0.0);
      case POSITIVE_INFINITY -> Double.POSITIVE_INFINITY;
      case NEGATIVE_INFINITY -> Double.NEGATIVE_INFINITY;
      default -> Double.NaN;
    };
  }
}
