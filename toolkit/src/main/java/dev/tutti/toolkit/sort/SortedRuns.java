package dev.tutti.toolkit.sort;

import java.util.Arrays;

/** Merges sorted runs of longs that follow one another in an array, two at a time. */
final class SortedRuns {
  private SortedRuns() {}

  /** Returns whichever of the two equally long arrays holds the result. */
  static long[] merge(long[] runs, long[] lengths, long[] spare) {
    int[] ends =
        Arrays.stream(lengths).filter(length -> length > 0).mapToInt(Math::toIntExact).toArray();
    for (int run = 1; run < ends.length; run++) {
      ends[run] += ends[run - 1];
    }
    long[] from = runs;
    long[] to = spare;
    for (int width = 1; width < ends.length; width *= 2) {
      for (int run = 0; run < ends.length; run += 2 * width) {
        int middle = ends[Math.min(run + width, ends.length) - 1];
        int end = ends[Math.min(run + 2 * width, ends.length) - 1];
        mergeTwo(from, run == 0 ? 0 : ends[run - 1], middle, end, to);
      }
      long[] merged = to;
      to = from;
      from = merged;
    }
    return from;
  }

  /** The loop has no branch on the keys, which would be mispredicted half the time. */
  private static void mergeTwo(long[] from, int start, int middle, int end, long[] to) {
    int left = start;
    int right = middle;
    int next = start;
    while (left < middle && right < end) {
      int fromLeft = from[left] <= from[right] ? 1 : 0;
      to[next++] = Math.min(from[left], from[right]);
      left += fromLeft;
      right += 1 - fromLeft;
    }
    System.arraycopy(from, left, to, next, middle - left);
    System.arraycopy(from, right, to, next + middle - left, end - right);
  }
}
