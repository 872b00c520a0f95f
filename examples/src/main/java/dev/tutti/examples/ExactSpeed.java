package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.exact.Exact;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;

/**
 * What exact sums cost: {@code tutti example -n 1 exact}. It alternates each with a plain loop over
 * the same array, and prints medians. With more ranks, the exact times include the allreduce.
 */
public final class ExactSpeed {
  private static final int WARM_UP_PAIRS = 10;
  private static final int PAIRS = 21;
  private static final int ELEMENTS_PER_TIMING = 4_000_000;

  private ExactSpeed() {}

  /** Takes {@code --length ELEMENTS}, which is per rank. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int length =
          new Options(comm, args, Map.of("--length", "1000000")).number("--length", 1, 1 << 28);
      Random random = new Random(comm.rank());
      comm.printOnce("%d elements, nanoseconds for each".formatted(length));
      comm.printOnce("values      call        plain  exact  ratio");
      measure(comm, "in [1, 2)", length, () -> 1 + random.nextDouble());
      measure(comm, "normal", length, random::nextGaussian);
      measure(
          comm,
          "2^-50..2^50",
          length,
          () -> Math.scalb(random.nextGaussian(), random.nextInt(-50, 50)));
    });
  }

  private static void measure(Communicator comm, String values, int length, DoubleSupplier source) {
    double[] x = new double[length];
    double[] y = new double[length];
    float[] u = new float[length];
    float[] v = new float[length];
    for (int i = 0; i < length; i++) {
      x[i] = source.getAsDouble();
      y[i] = source.getAsDouble();
      u[i] = (float) x[i];
      v[i] = (float) y[i];
    }
    String row = "%-12s%-10s";
    compare(
        comm,
        row.formatted(values, "sum double"),
        length,
        () -> sum(x),
        () -> Exact.sum(comm, Span.of(x)));
    compare(
        comm,
        row.formatted(values, "dot double"),
        length,
        () -> dot(x, y),
        () -> Exact.dot(comm, Span.of(x), Span.of(y)));
    compare(
        comm,
        row.formatted(values, "sum float"),
        length,
        () -> sum(u),
        () -> Exact.sum(comm, Span.of(u)));
    compare(
        comm,
        row.formatted(values, "dot float"),
        length,
        () -> dot(u, v),
        () -> Exact.dot(comm, Span.of(u), Span.of(v)));
  }

  private static void compare(
      Communicator comm, String label, int length, DoubleSupplier plain, DoubleSupplier exact) {
    double[] plainTimes = new double[PAIRS];
    double[] exactTimes = new double[PAIRS];
    double[] ratios = new double[PAIRS];
    for (int pair = -WARM_UP_PAIRS; pair < PAIRS; pair++) {
      int i = Math.max(0, pair);
      plainTimes[i] = nanosPerElement(plain, length);
      exactTimes[i] = nanosPerElement(exact, length);
      ratios[i] = exactTimes[i] / plainTimes[i];
    }
    comm.printOnce(
        String.format(
            Locale.ROOT,
            "%s%7.2f%7.2f%7.1f",
            label,
            median(plainTimes),
            median(exactTimes),
            median(ratios)));
  }

  private static double nanosPerElement(DoubleSupplier call, int length) {
    int repeats = Math.ceilDiv(ELEMENTS_PER_TIMING, Math.max(length, 100));
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      // Using the result keeps the JIT from dropping the loop.
      if (Double.isNaN(call.getAsDouble())) {
        throw new IllegalStateException("a sum of finite values is NaN");
      }
    }
    return (double) (System.nanoTime() - start) / repeats / length;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static double sum(double[] x) {
    double sum = 0;
    for (double value : x) sum += value;
    return sum;
  }

  private static float sum(float[] x) {
    float sum = 0;
    for (float value : x) sum += value;
    return sum;
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) sum += x[i] * y[i];
    return sum;
  }

  private static float dot(float[] x, float[] y) {
    float sum = 0;
    for (int i = 0; i < x.length; i++) sum += x[i] * y[i];
    return sum;
  }
}
