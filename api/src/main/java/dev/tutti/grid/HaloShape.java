package dev.tutti.grid;

import java.util.Arrays;

/**
 * One rank's array: cells along the grid's axes, with a halo on both sides of each.
 *
 * <p>The array's further axes have no halo, and make up a cell.
 */
final class HaloShape {
  final long[] interior;
  final int[] widths;
  final boolean corners;
  final long cellLength;
  final long length;

  /** The cells along each axis, with the halo. */
  final long[] padded;

  HaloShape(int axes, long[] extents, int[] givenWidths, boolean corners, Caller caller) {
    caller.requirePresent(extents, "the interior");
    if (extents.length < axes || Arrays.stream(extents).anyMatch(extent -> extent < 0)) {
      throw caller.invalid(
          "the interior %s needs an extent of at least 0 for each of the grid's %d axes"
              .formatted(Arrays.toString(extents), axes));
    }
    if ((givenWidths.length != 1 && givenWidths.length != axes)
        || Arrays.stream(givenWidths).anyMatch(width -> width < 0)) {
      throw caller.invalid(
          "the widths %s must be at least 0, and one for all or one for each of the grid's %d axes"
              .formatted(Arrays.toString(givenWidths), axes));
    }
    this.interior = Arrays.copyOf(extents, axes);
    this.widths = new int[axes];
    Arrays.setAll(widths, axis -> givenWidths[axis % givenWidths.length]);
    this.corners = corners;
    try {
      cellLength = Arrays.stream(extents).skip(axes).reduce(1, Math::multiplyExact);
      padded = new long[axes];
      Arrays.setAll(padded, axis -> Math.addExact(interior[axis], 2L * widths[axis]));
      length = Arrays.stream(padded).reduce(cellLength, Math::multiplyExact);
    } catch (ArithmeticException tooLong) {
      throw caller.invalid(
          "the interior %s and its halo have more than %d elements"
              .formatted(Arrays.toString(extents), Long.MAX_VALUE));
    }
  }

  /** What neighbours compare: the interior, the widths, the cell length and the corners. */
  long[] words() {
    int axes = interior.length;
    long[] words = Arrays.copyOf(interior, 2 * axes + 2);
    for (int axis = 0; axis < axes; axis++) {
      words[axes + axis] = widths[axis];
    }
    words[2 * axes] = cellLength;
    words[2 * axes + 1] = corners ? 1 : 0;
    return words;
  }

  static String describe(long[] words) {
    int axes = words.length / 2 - 1;
    return "interior %s%s, widths %s, %s corners"
        .formatted(
            Arrays.toString(Arrays.copyOf(words, axes)),
            words[2 * axes] == 1 ? "" : " of " + words[2 * axes] + " elements a cell",
            Arrays.toString(Arrays.copyOfRange(words, axes, 2 * axes)),
            words[2 * axes + 1] == 1 ? "with" : "without");
  }

  @Override
  public String toString() {
    return describe(words());
  }
}
