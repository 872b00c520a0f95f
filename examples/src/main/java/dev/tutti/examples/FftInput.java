package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.file.ArrayFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;
import org.visnow.jlargearrays.ConcurrencyUtils;

/** Reads or makes the array that {@link Fft} transforms, as complex doubles. */
final class FftInput {
  private static final int LARGEST_SIZE = 4096;

  private FftInput() {}

  static GridArray of(Communicator comm, Options options) {
    ConcurrencyUtils.setNumberOfThreads(1); // The ranks already use the cores.
    String file = options.text("--in");
    if (file.isEmpty()) {
      return noise(comm, options.number("--size", 1, LARGEST_SIZE));
    }
    if (options.text("--out").isEmpty()) {
      throw options.refuse("--in needs --out, for the result");
    }
    try {
      ArrayFile input = ArrayFile.openNpy(comm, Path.of(file));
      long[] shape = input.shape();
      if (shape.length != 3 || Arrays.stream(shape).anyMatch(extent -> extent == 0)) {
        throw options.refuse(
            "%s has the shape %s, but needs three extents of at least 1"
                .formatted(file, Arrays.toString(shape)));
      }
      return toComplexDoubles(input.read(Fft.pencils(comm, shape, 2)));
    } catch (IOException e) {
      throw options.refuse("" + e.getMessage());
    }
  }

  static double largestDifference(GridArray expected, GridArray actual) {
    Span left = expected.data().parts();
    Span right = actual.redistribute(expected.layout()).data().parts();
    double largest = 0;
    for (long i = 0; i < left.length(); i++) {
      largest = Math.max(largest, Math.abs(left.getDouble(i) - right.getDouble(i)));
    }
    return expected.layout().grid().communicator().allreduce(largest, Op.MAX);
  }

  /** An element depends only on its place, and not on the rank count. */
  private static GridArray noise(Communicator comm, long size) {
    ArrayLayout layout = Fft.pencils(comm, new long[] {size, size, size}, 2);
    GridArray array = layout.zeros(ElementType.COMPLEX_DOUBLE);
    Span parts = array.data().parts();
    for (long i = 0; i < layout.length(); i++) {
      long[] at = layout.globalIndex(i);
      SplittableRandom random = new SplittableRandom((at[0] * size + at[1]) * size + at[2]);
      parts.setDouble(2 * i, random.nextDouble(-1, 1));
      parts.setDouble(2 * i + 1, random.nextDouble(-1, 1));
    }
    return array;
  }

  private static GridArray toComplexDoubles(GridArray array) {
    if (array.data().type() == ElementType.COMPLEX_DOUBLE) {
      return array;
    }
    Span from = array.data().parts();
    LongToDoubleFunction part =
        switch (from.type()) {
          case BYTE -> from::getByte;
          case SHORT -> from::getShort;
          case CHAR -> from::getChar;
          case INT -> from::getInt;
          case LONG -> i -> (double) from.getLong(i);
          case BOOLEAN -> i -> from.getBoolean(i) ? 1 : 0;
          case DOUBLE -> from::getDouble;
          default -> from::getFloat;
        };
    GridArray complex = array.layout().zeros(ElementType.COMPLEX_DOUBLE);
    Span to = complex.data().parts();
    int step = from.length() == to.length() ? 1 : 2;
    for (long i = 0; i < from.length(); i++) {
      to.setDouble(step * i, part.applyAsDouble(i));
    }
    return complex;
  }
}
