package dev.tutti.toolkit.call;

import java.util.Arrays;
import java.util.Optional;

/** The limits of an array's shape. */
public final class Shapes {
  /** NumPy's limit too. */
  private static final int MOST_AXES = 64;

  /** So that the size in bytes is a long, whatever the type. */
  private static final long MOST_ELEMENTS = 1L << 58;

  private Shapes() {}

  public static long[] checked(Call call, long[] shape) {
    Optional<String> problem = problemWith(call.present(shape, "the shape"));
    if (problem.isPresent()) {
      throw call.invalid(problem.get());
    }
    return shape;
  }

  public static Optional<String> problemWith(long[] shape) {
    if (shape.length > MOST_AXES) {
      return Optional.of("%d axes are above the limit of %d".formatted(shape.length, MOST_AXES));
    }
    long room = MOST_ELEMENTS;
    for (long extent : shape) {
      if (extent < 0 || extent > room) {
        return Optional.of(
            "the shape %s must have no extent below 0, and at most %d elements"
                .formatted(Arrays.toString(shape), MOST_ELEMENTS));
      }
      room /= Math.max(1, extent);
    }
    return Optional.empty();
  }

  public static long elementsOf(long[] shape) {
    return Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }
}
