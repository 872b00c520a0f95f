package dev.tutti.grid;

import dev.tutti.Span;
import dev.tutti.copy.IndexArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rectangular part of a rank's array. */
final class Box {
  /** So many repeats, {@code stride} elements apart. */
  private record Level(long count, long stride) {}

  private final HaloShape shape;
  private final long[] starts;
  private final long[] counts;
  private final long length;

  // The elements lie from the offset on, in levels. The first is a run of adjacent elements.
  private final long offset;
  private final List<Level> levels = new ArrayList<>();

  private @Nullable Span elements;

  private Box(HaloShape shape, long[] starts, long[] counts) {
    this.shape = shape;
    this.starts = starts;
    this.counts = counts;
    levels.add(new Level(shape.cellLength, 1));
    long first = 0;
    long stride = shape.cellLength;
    long product = shape.cellLength;
    for (int axis = counts.length - 1; axis >= 0; axis--) {
      Level inner = levels.getLast();
      if (inner.count * inner.stride == stride) {
        levels.set(levels.size() - 1, new Level(inner.count * counts[axis], inner.stride));
      } else if (counts[axis] > 1) {
        levels.add(new Level(counts[axis], stride));
      }
      first += starts[axis] * stride;
      stride *= shape.padded[axis];
      product *= counts[axis];
    }
    offset = first;
    length = product;
  }

  static Box interiorOf(HaloShape shape) {
    return new Box(shape, Arrays.stream(shape.widths).asLongStream().toArray(), shape.interior);
  }

  /** This box with another range of cells along one axis. */
  Box with(int axis, long start, long count) {
    long[] newStarts = starts.clone();
    long[] newCounts = counts.clone();
    newStarts[axis] = start;
    newCounts[axis] = count;
    return new Box(shape, newStarts, newCounts);
  }

  /** The interior, with this box's range of cells along one axis. */
  Box interiorAlong(int axis) {
    return interiorOf(shape).with(axis, starts[axis], counts[axis]);
  }

  /** The number of elements. */
  long length() {
    return length;
  }

  /** Whether the elements follow one another in the array. */
  boolean isRun() {
    return levels.size() == 1;
  }

  /**
   * The indices of the elements, of which there must be some, in the array's order. It is always
   * the same span.
   */
  Span elements() {
    if (elements == null) {
      long[] indices = new long[Math.toIntExact(length)];
      indices[0] = offset;
      int listed = 1;
      for (Level level : levels) {
        for (int i = listed; i < listed * level.count; i++) {
          indices[i] = indices[i - listed] + level.stride;
        }
        listed *= (int) level.count;
      }
      elements =
          shape.length > Integer.MAX_VALUE
              ? Span.of(indices)
              : Span.of(IndexArrays.narrow(indices));
    }
    return elements;
  }

  /** The elements in the array's order. */
  Span viewOf(Span array) {
    return array.box(
        andThen(shape.padded, shape.cellLength),
        andThen(starts, 0),
        andThen(counts, shape.cellLength));
  }

  /** A cell's elements are one more axis. */
  private static long[] andThen(long[] byAxis, long inCell) {
    long[] all = Arrays.copyOf(byAxis, byAxis.length + 1);
    all[byAxis.length] = inCell;
    return all;
  }
}
