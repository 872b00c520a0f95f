package dev.tutti.testing.memory;

import dev.tutti.Span;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Where a test's elements lie in its memory: in a box of a row-major array of two or more axes. */
final class Placing {
  // Every axis multiplies the gaps, so only short spans get many.
  private static final int LONGEST_WITH_MANY_AXES = 1000;

  private final long[] shape;
  private final long[] start;
  private final long[] size;

  private Placing(int axes) {
    shape = new long[axes];
    start = new long[axes];
    size = new long[axes];
    Arrays.fill(shape, 1);
    Arrays.fill(size, 1);
  }

  static Placing contiguous(int length) {
    return new Placing(2).holding(length);
  }

  /** Mostly contiguous, or else strided or a box. */
  static Placing random(int length, RandomGenerator random) {
    if (random.nextInt(3) > 0) {
      return contiguous(length);
    }
    int mostAxes = length <= LONGEST_WITH_MANY_AXES ? 5 : 3;
    Placing placing = new Placing(random.nextBoolean() ? 2 : random.nextInt(3, mostAxes + 1));
    for (int axis = 1; axis < placing.shape.length; axis++) {
      int gap = axis == placing.shape.length - 1 ? random.nextInt(1, 3) : random.nextInt(2);
      placing.size[axis] = random.nextInt(1, 5);
      placing.shape[axis] = placing.size[axis] + gap;
      placing.start[axis] = placing.shape.length == 2 ? 0 : random.nextInt(gap + 1);
    }
    return placing.holding(length);
  }

  /** The elements of the array. */
  int extent() {
    return product(shape);
  }

  /** The box, which may have some elements more than were asked for. */
  Span view(Span array) {
    return shape.length == 2
        ? array.strided(size[0], size[1], shape[1])
        : array.box(shape, start, size);
  }

  /** Where in the array an element of the box is. */
  int position(int index) {
    long position = 0;
    long step = 1;
    long rest = index;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      position += (start[axis] + rest % size[axis]) * step;
      rest /= size[axis];
      step *= shape[axis];
    }
    return (int) position;
  }

  /** Makes the first axis, whose extent is 1 so far, long enough. */
  private Placing holding(int length) {
    size[0] = Math.ceilDiv(length, product(size));
    shape[0] = size[0];
    return this;
  }

  private static int product(long[] extents) {
    return (int) Arrays.stream(extents).reduce(1, Math::multiplyExact);
  }
}
