package dev.tutti.kernel;

/** Longs that order as doubles do, with -0.0 below 0.0 and NaN at one end. */
public final class SortKeys {
  private SortKeys() {}

  public static long of(double value, boolean nanIsLowest) {
    if (Double.isNaN(value)) {
      return nanIsLowest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return flipNegatives(Double.doubleToRawLongBits(value));
  }

  /** The double that has this key. */
  public static double value(long key) {
    return key == Long.MIN_VALUE || key == Long.MAX_VALUE
        ? Double.NaN
        : Double.longBitsToDouble(flipNegatives(key));
  }

  private static long flipNegatives(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
