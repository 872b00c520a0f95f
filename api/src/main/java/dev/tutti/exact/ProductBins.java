package dev.tutti.exact;

/**
 * Like {@link Bins}, for products of doubles. Significands are multiplied as integers, so nothing
 * overflows or underflows, and the two halves go to a pair of longs for the sum of the exponents.
 *
 * <p>Bins for all exponents fill 64 KiB, which takes longer to clear and drain than thousands of
 * products take to add. So at first there are bins only around the exponent of the first product.
 */
final class ProductBins {
  private static final int HALF_BITS = Double.PRECISION;
  private static final long LOW_HALF = (1L << HALF_BITS) - 1;
  private static final int LEAST_EXPONENT = 2 * (Precision.DOUBLE.leastExponent - 1);

  // The high half is signed, and is full once it is this far from 0.
  private static final long HIGH_LIMIT = 1L << 62;

  private static final int ALL_PAIRS = 1 << 12;
  private static final int FIRST_PAIRS = 128;
  private static final int MISSES_BEFORE_WIDENING = 256;

  private final Accumulator accumulator;
  private long[] sums = {};

  /** The sum of exponent fields that the first pair is for. */
  private int least;

  private int misses;

  ProductBins(Accumulator accumulator) {
    this.accumulator = accumulator;
  }

  /** Adds {@code x[i] * y[i + shift]} for i in a range. */
  void add(double[] x, double[] y, int shift, int from, int to) {
    for (int i = addWhileEasy(sums, least, x, y, shift, from, to); i < to; ) {
      makeRoom(
          Binary64.exponentField(Double.doubleToRawLongBits(x[i]))
              + Binary64.exponentField(Double.doubleToRawLongBits(y[i + shift])));
      accumulator.addProduct(x[i], y[i + shift]);
      i = addWhileEasy(sums, least, x, y, shift, i + 1, to);
    }
  }

  /** Moves everything to the accumulator. */
  void drain() {
    for (int at = 0; at < sums.length; at += 2) {
      if ((sums[at] | sums[at + 1]) != 0) {
        spill(at);
      }
    }
  }

  /** Helps later products with this sum of exponent fields to find an empty bin. */
  private void makeRoom(int fields) {
    int at = 2 * (fields - least);
    if (sums.length == 0) {
      sums = new long[2 * FIRST_PAIRS];
      least = fields - FIRST_PAIRS / 2;
    } else if (at >= 0 && at < sums.length) {
      spill(at);
    } else if (++misses == MISSES_BEFORE_WIDENING) {
      drain();
      sums = new long[2 * ALL_PAIRS];
      least = 0;
    }
  }

  /**
   * Stops at a full or missing bin, or a factor that is subnormal or not finite. Calls would slow
   * the loop.
   */
  private static int addWhileEasy(
      long[] sums, int least, double[] x, double[] y, int shift, int from, int to) {
    for (int i = from; i < to; i++) {
      long xBits = Double.doubleToRawLongBits(x[i]);
      long yBits = Double.doubleToRawLongBits(y[i + shift]);
      int xField = Binary64.exponentField(xBits);
      int yField = Binary64.exponentField(yBits);
      if (Binary64.isNormal(xField) && Binary64.isNormal(yField)) {
        long sign = (xBits ^ yBits) >> 63;
        long a = (Binary64.normalSignificand(xBits) ^ sign) - sign;
        long b = Binary64.normalSignificand(yBits);
        int at = 2 * (xField + yField - least);
        if (at < 0 || at >= sums.length) {
          return i;
        }
        long low = sums[at] + ((a * b) & LOW_HALF);
        // The shifts add up to 64 - HALF_BITS, and leave both signs as they are.
        long high = sums[at + 1] + Math.multiplyHigh(a << 10, b << 1);
        if ((low | (high + HIGH_LIMIT)) < 0) {
          return i;
        }
        sums[at] = low;
        sums[at + 1] = high;
      } else if (!isZeroTimesFinite(x[i], y[i + shift])) {
        return i;
      }
    }
    return to;
  }

  private static boolean isZeroTimesFinite(double x, double y) {
    return (x == 0 || y == 0) && x * y == 0;
  }

  private void spill(int at) {
    int exponent = least + at / 2 + LEAST_EXPONENT;
    accumulator.finite.add(sums[at], exponent, 1);
    accumulator.finite.add(Math.abs(sums[at + 1]), exponent + HALF_BITS, sums[at + 1]);
    sums[at] = 0;
    sums[at + 1] = 0;
  }
}
