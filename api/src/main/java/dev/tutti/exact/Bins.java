package dev.tutti.exact;

/**
 * The fast way into a {@link Tally}: one long for each sign and exponent adds up significands, and
 * spills into the tally when it is full. It does not track the sign of zero.
 */
final class Bins {
  private static final int COUNT = 1 << 12;

  // From here up, the rounding error of a product is a double itself.
  private static final double LEAST_SPLIT_PRODUCT = 0x1p-968;

  private final long[] sums = new long[COUNT];
  private final Tally tally;

  Bins(Tally tally) {
    this.tally = tally;
    // The bins of infinities and NaN are always full, which spares the loops a test.
    setNotFinite(Long.MAX_VALUE);
  }

  void add(double[] values, int from, int to) {
    long[] sums = this.sums;
    for (int i = from; i < to; i++) {
      add(sums, values[i]);
    }
  }

  void addProducts(double[] x, double[] y, int from, int to) {
    long[] sums = this.sums;
    for (int i = from; i < to; i++) {
      double product = x[i] * y[i];
      double size = Math.abs(product);
      if (size >= LEAST_SPLIT_PRODUCT && size <= Double.MAX_VALUE) {
        add(sums, product);
        add(sums, Math.fma(x[i], y[i], -product));
      } else if (size != 0 || (x[i] != 0 && y[i] != 0)) {
        tally.addProduct(x[i], y[i]);
      }
    }
  }

  /** Moves everything to the tally, which ends the use of the bins. */
  void drain() {
    setNotFinite(0);
    for (int bin = 0; bin < COUNT; bin++) {
      if (sums[bin] != 0) {
        spill(bin);
      }
    }
  }

  private void add(long[] sums, double value) {
    long bits = Double.doubleToRawLongBits(value);
    int bin = Binary64.signAndExponent(bits);
    long sum = sums[bin] + Binary64.significand(bits);
    if (sum >= 0) {
      sums[bin] = sum;
    } else {
      overflow(bin, value);
    }
  }

  private void overflow(int bin, double value) {
    if (Double.isFinite(value)) {
      spill(bin);
    }
    tally.add(value);
  }

  private void spill(int bin) {
    long bits = (long) bin << Binary64.FRACTION_BITS;
    tally.finite.add(sums[bin], Binary64.exponent(bits), bits);
    sums[bin] = 0;
  }

  private void setNotFinite(long sum) {
    sums[Binary64.NOT_FINITE] = sum;
    sums[COUNT - 1] = sum;
  }
}
