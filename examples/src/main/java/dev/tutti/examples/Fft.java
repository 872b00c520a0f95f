package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.file.ArrayFile;
import java.nio.file.Path;
import java.util.Map;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * The 3-D Fourier transform: {@code tutti example -n 4 fft --in A.npy --out B.npy}.
 *
 * <p>For each axis in turn, the array is cut into pencils along that axis. Every line is then whole
 * on one rank, which transforms it with an ordinary library.
 */
public final class Fft {
  private static final Map<String, String> DEFAULTS =
      Map.of("--in", "", "--out", "", "--size", "64");
  private static final double TOLERANCE = 1e-12;

  private Fft() {}

  /** Takes {@code --in FILE} or {@code --size CELLS}, and {@code --out FILE}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      Options options = new Options(comm, args, DEFAULTS);
      GridArray input = FftInput.of(comm, options);
      GridArray spectrum = transform(input, false);
      comm.printOnce("transformed: " + spectrum + " on the grid " + input.layout().grid());

      if (options.text("--in").isEmpty()) {
        double error = FftInput.largestDifference(input, transform(spectrum, true));
        comm.printOnce("round trip:  the largest error is " + error);
        if (!(error < TOLERANCE)) {
          comm.abort(1, "the round trip's error is above " + TOLERANCE);
        }
      }
      if (!options.text("--out").isEmpty()) {
        ArrayFile.writeNpy(Path.of(options.text("--out")), spectrum);
        comm.printOnce("written:     " + options.text("--out"));
      }
    });
  }

  static GridArray transform(GridArray input, boolean inverse) {
    Communicator comm = input.layout().grid().communicator();
    GridArray array = input;
    for (int axis = 2; axis >= 0; axis--) {
      array = array.redistribute(pencils(comm, input.layout().shape(), axis));
      transformLines(array, axis, inverse);
    }
    return array;
  }

  /** Cuts the other two axes. */
  static ArrayLayout pencils(Communicator comm, long[] shape, int axis) {
    return ArrayLayout.split(comm, shape, (axis + 1) % 3, (axis + 2) % 3);
  }

  private static void transformLines(GridArray array, int axis, boolean inverse) {
    Span data = array.data();
    long length = array.layout().count(axis);
    long stride = array.layout().stride(axis);
    DoubleFFT_1D fft = new DoubleFFT_1D(length);
    double[] buffer = new double[Math.toIntExact(2 * length)];
    for (long line = 0; line < data.length() / length; line++) {
      long first = line / stride * stride * length + line % stride;
      Span elements = data.slice(first, data.length() - first).strided(length, 1, stride);
      elements.copyTo(Span.ofComplex(buffer));
      if (inverse) {
        fft.complexInverse(buffer, true);
      } else {
        fft.complexForward(buffer);
      }
      Span.ofComplex(buffer).copyTo(elements);
    }
  }
}
