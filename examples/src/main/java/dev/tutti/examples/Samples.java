package dev.tutti.examples;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One rank's share of the training data in {@link Train}, made up from known weights. */
final class Samples {
  static final int FEATURES = 128;
  private static final int TOTAL = 4096;

  private final double[][] inputs;
  private final double[] targets;
  private final double[] residuals;

  /** Each sample comes from its own number, so the data does not depend on the rank count. */
  Samples(int rank, int ranks) {
    inputs =
        IntStream.iterate(rank, sample -> sample < TOTAL, sample -> sample + ranks)
            .mapToObj(sample -> new SplittableRandom(sample).doubles(FEATURES, -1, 1).toArray())
            .toArray(double[][]::new);
    double[] truth = IntStream.range(0, FEATURES).mapToDouble(Samples::trueWeight).toArray();
    targets = IntStream.range(0, inputs.length).mapToDouble(i -> dot(inputs[i], truth)).toArray();
    residuals = new double[inputs.length];
  }

  /** The forward pass. Returns this rank's part of half the mean squared error. */
  double predict(double[] weights) {
    for (int i = 0; i < inputs.length; i++) {
      residuals[i] = dot(inputs[i], weights) - targets[i];
    }
    return dot(residuals, residuals) / (2 * TOTAL);
  }

  /** This rank's part of the last prediction's gradient, for one weight. */
  double slope(int feature) {
    double sum = 0;
    for (int i = 0; i < inputs.length; i++) {
      sum += residuals[i] * inputs[i][feature];
    }
    return sum / TOTAL;
  }

  static double largestError(double[] weights) {
    return IntStream.range(0, FEATURES)
        .mapToDouble(feature -> Math.abs(weights[feature] - trueWeight(feature)))
        .reduce(0, Math::max);
  }

  private static double trueWeight(int feature) {
    return StrictMath.sin(feature);
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
