package dev.tutti;

/** Minimum or maximum of (value, location) pairs. Equal values keep the lower location. */
final class LocationKernel implements Kernel {
  private final boolean minimum;

  LocationKernel(boolean minimum) {
    this.minimum = minimum;
  }

  @Override
  public void combine(Tiles tiles, int length) {
    Span left = tiles.left();
    Span right = tiles.right();
    ElementType type = left.type();
    for (int i = 0; i < length; i += 2) {
      int order = compare(key(left, i, minimum), key(right, i, minimum), minimum);
      if (order > 0 || (order == 0 && key(left, i + 1, false) > key(right, i + 1, false))) {
        left.setBits(type, i, right.bits(type, i));
        left.setBits(type, i + 1, right.bits(type, i + 1));
      }
    }
  }

  /** A long that orders as the double does, with -0.0 below 0.0 and NaN at the end that wins. */
  static long key(double value, boolean nanIsLowest) {
    if (Double.isNaN(value)) {
      return nanIsLowest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return flipNegatives(Double.doubleToRawLongBits(value));
  }

  private static long key(Span span, int index, boolean nanIsLowest) {
    return switch (span.type()) {
      case FLOAT -> key(span.getFloat(index), nanIsLowest);
      case DOUBLE -> key(span.getDouble(index), nanIsLowest);
      default -> span.bits(span.type(), index);
    };
  }

  /** The double that has this key. */
  static double value(long key) {
    return key == Long.MIN_VALUE || key == Long.MAX_VALUE
        ? Double.NaN
        : Double.longBitsToDouble(flipNegatives(key));
  }

  private static long flipNegatives(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private static int compare(long left, long right, boolean ascending) {
    return ascending ? Long.compare(left, right) : Long.compare(right, left);
  }
}
