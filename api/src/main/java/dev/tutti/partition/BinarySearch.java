package dev.tutti.partition;

/** Searches in ascending doubles that may repeat. */
final class BinarySearch {
  private BinarySearch() {}

  static int countAtMost(double[] ascending, double value) {
    int low = 0;
    int high = ascending.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ascending[middle] <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  static int countBelow(double[] ascending, double value) {
    return value == Double.NEGATIVE_INFINITY ? 0 : countAtMost(ascending, Math.nextDown(value));
  }
}
