package dev.tutti.exact;

/**
 * The fast way into an {@link Accumulator}: one long for each sign and exponent adds up
 * significands, and spills into the accumulator when it is full. It does not track the sign of
 * zero.
 */
final class Bins {
  private static final int COUNT = 1 << 12;

  private final long[] sums = new long[COUNT];
  private final Accumulator accumulator;

  Bins(Accumulator accumulator) {
    this.accumulator = accumulator;
    // The bins of infinities and NaN are always full, which spares the loop a test.
    setNotFinite(Long.MAX_VALUE);
  }

  void add(double[] values, int from, int to) {
    for (int i = addUntilFull(sums, values, from, to); i < to; ) {
      if (Double.isFinite(values[i])) {
        spill(Binary64.signAndExponent(Double.doubleToRawLongBits(values[i])));
      }
      accumulator.add(values[i]);
      i = addUntilFull(sums, values, i + 1, to);
    }
  }

  /** Moves everything to the accumulator, which ends the use of the bins. */
  void drain() {
    setNotFinite(0);
    for (int bin = 0; bin < COUNT; bin++) {
      if (sums[bin] != 0) {
        spill(bin);
      }
    }
  }

  /** Returns the index of the first value that does not fit. Calls would slow the loop. */
  private static int addUntilFull(long[] sums, double[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      long bits = Double.doubleToRawLongBits(values[i]);
      int bin = Binary64.signAndExponent(bits);
      long sum = sums[bin] + Binary64.significand(bits);
      if (sum < 0) {
        return i;
      }
      sums[bin] = sum;
    }
    return to;
  }

  private void spill(int bin) {
    long bits = (long) bin << Binary64.FRACTION_BITS;
    accumulator.finite.add(sums[bin], Binary64.exponent(bits), bits);
    sums[bin] = 0;
  }

  private void setNotFinite(long sum) {
    sums[Binary64.NOT_FINITE] = sum;
    sums[COUNT - 1] = sum;
  }
}
