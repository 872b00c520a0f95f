package dev.tutti;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/** Cuts a box out of an N-dimensional array, by one level of strides for each axis. */
final class Boxes {
  private Boxes() {}

  static Span view(Span array, long[] shape, long[] start, long[] size) {
    check(array, shape, start, size);
    Span view = array;
    long rows = 1;
    long rowLength = array.length();
    for (int axis = 0; axis < shape.length && view.length() > 0; axis++) {
      long cell = rowLength / shape[axis];
      long skipped = start[axis] * cell;
      view =
          view.slice(skipped, view.length() - skipped).strided(rows, size[axis] * cell, rowLength);
      rows *= size[axis];
      rowLength = cell;
    }
    return view;
  }

  private static void check(Span array, long[] shape, long[] start, long[] size) {
    requireNonNull(shape, "box: the shape is null");
    requireNonNull(start, "box: the start is null");
    requireNonNull(size, "box: the size is null");
    if (start.length != shape.length || size.length != shape.length) {
      throw new IllegalArgumentException(
          "box: the shape has %d axes, but the start has %d and the size %d"
              .formatted(shape.length, start.length, size.length));
    }
    if (elementsOf(shape) != array.length()) {
      throw new IllegalArgumentException(
          "box: the shape %s is not that of %s".formatted(Arrays.toString(shape), array));
    }
    for (int axis = 0; axis < shape.length; axis++) {
      if (start[axis] < 0 || size[axis] < 0 || size[axis] > shape[axis] - start[axis]) {
        throw new IndexOutOfBoundsException(
            "box: start %d and size %d do not fit in the extent %d of axis %d"
                .formatted(start[axis], size[axis], shape[axis], axis));
      }
    }
  }

  /** Or -1, if an extent is negative or no span is that long. */
  private static long elementsOf(long[] shape) {
    long product = 1;
    for (long extent : shape) {
      if (extent < 0 || (extent > 0 && product > Long.MAX_VALUE / extent)) {
        return -1;
      }
      product *= extent;
    }
    return product;
  }
}
