package dev.tutti.partition;

import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Arrays;

/**
 * Cuts the positions, in order of coordinate, into balanced blocks. No position leaves its rank for
 * that: all bounds are bisected at once, in at most 64 reductions of one count per stripe.
 */
final class EqualLoad {
  private EqualLoad() {}

  static Cut cut(double[] coordinates, int stripes, AllPositions positions) {
    long[] total = {coordinates.length};
    positions.combine(Span.of(total), Op.SUM);
    if (total[0] == 0) {
      return new Cut(new double[stripes + 1], new int[0]);
    }
    Partition blocks = Partition.balanced(total[0], stripes);
    long[] firstPlaces = new long[stripes + 1];
    Arrays.setAll(
        firstPlaces, i -> Math.min(total[0] - 1, i < stripes ? blocks.globalOf(i, 0) : total[0]));

    double[] sorted = coordinates.clone();
    Arrays.sort(sorted);
    double[] bounds = coordinatesAt(firstPlaces, sorted, positions);

    // Positions on a bound may fall on either side, so they need their exact places in the order.
    long[] below = new long[bounds.length];
    long[] equal = new long[bounds.length];
    Arrays.setAll(below, i -> BinarySearch.countBelow(sorted, bounds[i]));
    Arrays.setAll(equal, i -> BinarySearch.countAtMost(sorted, bounds[i]) - below[i]);
    positions.combine(Span.of(below), Op.SUM);
    long[] equalBefore = positions.sumBefore(equal);

    int[] owners = new int[coordinates.length];
    for (int i = 0; i < owners.length; i++) {
      int bound = BinarySearch.countAtMost(bounds, coordinates[i]) - 1;
      owners[i] =
          bounds[bound] == coordinates[i]
              ? blocks.owner(below[bound] + equalBefore[bound]++)
              : bound;
    }
    return new Cut(bounds, owners);
  }

  /** The coordinates that would be at these places if all were sorted. */
  private static double[] coordinatesAt(long[] places, double[] sorted, AllPositions positions) {
    long[] low = new long[places.length];
    long[] high = new long[places.length];
    Arrays.fill(low, flipNegatives(Double.doubleToLongBits(Double.NEGATIVE_INFINITY)));
    Arrays.fill(high, Double.doubleToLongBits(Double.POSITIVE_INFINITY));
    long[] atMost = new long[places.length];
    while (!Arrays.equals(low, high)) {
      Arrays.setAll(atMost, i -> BinarySearch.countAtMost(sorted, value(middle(low[i], high[i]))));
      positions.combine(Span.of(atMost), Op.SUM);
      for (int i = 0; i < places.length; i++) {
        if (atMost[i] > places[i]) {
          high[i] = middle(low[i], high[i]);
        } else {
          low[i] = middle(low[i], high[i]) + 1;
        }
      }
    }
    return Arrays.stream(low).mapToDouble(EqualLoad::value).toArray();
  }

  private static long middle(long low, long high) {
    return low + ((high - low) >>> 1);
  }

  private static double value(long key) {
    return Double.longBitsToDouble(flipNegatives(key)) + 0.0;
  }

  /** Turns a double's bits into a long that orders as the double does, and back. */
  private static long flipNegatives(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
