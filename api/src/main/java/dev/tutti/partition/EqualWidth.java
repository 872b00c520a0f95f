package dev.tutti.partition;

import dev.tutti.Op;
import dev.tutti.Span;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/**
 * Cuts the range of the finite coordinates into equal parts. A position goes where exact arithmetic
 * puts it, so neither overflow nor rounding can lose one or move it across a boundary.
 */
final class EqualWidth {
  private EqualWidth() {}

  static Cut cut(double[] coordinates, int stripes, AllPositions positions) {
    double[] extremes = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
    for (double coordinate : coordinates) {
      if (Double.isFinite(coordinate)) {
        extremes[0] = Math.max(extremes[0], -coordinate);
        extremes[1] = Math.max(extremes[1], coordinate);
      }
    }
    positions.combine(Span.of(extremes), Op.MAX);

    double[] bounds = new double[stripes + 1];
    if (Double.isFinite(extremes[1])) {
      Arrays.setAll(bounds, i -> bound(-extremes[0], extremes[1], i, stripes));
    }
    double[] inner = Arrays.copyOfRange(bounds, 1, stripes);
    int[] owners = new int[coordinates.length];
    Arrays.setAll(owners, i -> BinarySearch.countAtMost(inner, coordinates[i]));
    return new Cut(bounds, owners);
  }

  /** The least double that is not below {@code low + (high - low) * part / parts}. */
  private static double bound(double low, double high, int part, int parts) {
    BigDecimal divisor = BigDecimal.valueOf(parts);
    BigDecimal dividend =
        new BigDecimal(low)
            .multiply(BigDecimal.valueOf(parts - (long) part))
            .add(new BigDecimal(high).multiply(BigDecimal.valueOf(part)));
    // With 34 digits, this is one of the two doubles next to the exact quotient.
    double near = dividend.divide(divisor, MathContext.DECIMAL128).doubleValue();
    boolean isBelow = new BigDecimal(near).multiply(divisor).compareTo(dividend) < 0;
    return (isBelow ? Math.nextUp(near) : near) + 0.0;
  }
}
