package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Data-parallel gradient descent on a linear model: {@code tutti example -n 4 train}.
 *
 * <p>Every rank has all the weights and a share of the samples. The gradient is computed bucket by
 * bucket, and each bucket is summed across the ranks while the next is being computed. It travels
 * as bfloat16s, a quarter of the weights' size, and is accumulated in floats.
 *
 * <p>With {@code -Dtutti.progress=thread} before its name, the sums advance during the computation.
 */
public final class Train {
  private static final int BUCKET = 32;
  private static final double LEARNING_RATE = 1.5;
  private static final int EPOCHS_PER_REPORT = 10;

  private Train() {}

  /** Takes {@code --epochs EPOCHS}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      Options options = new Options(comm, args, Map.of("--epochs", "50"));
      double[] weights = run(comm, options.number("--epochs", 1, Integer.MAX_VALUE));
      comm.printOnce(
          String.format(
              Locale.ROOT, "largest error in a weight: %.3e", Samples.largestError(weights)));
    });
  }

  static double[] run(Communicator comm, int epochs) {
    Samples mine = new Samples(comm.rank(), comm.size());
    double[] weights = new double[Samples.FEATURES];
    Span gradient = Span.ofBfloat16(new short[Samples.FEATURES]);

    for (int epoch = 1; epoch <= epochs; epoch++) {
      List<Request> pending = new ArrayList<>();
      double[] loss = {mine.predict(weights)};
      pending.add(comm.allreduceAsync(Span.of(loss), Op.SUM));

      for (int first = 0; first < weights.length; first += BUCKET) {
        for (int feature = first; feature < first + BUCKET; feature++) {
          gradient.setFloat(feature, (float) mine.slope(feature));
        }
        // This bucket now belongs to Tutti; the rest of the array is still ours.
        pending.add(comm.allreduceAsync(gradient.slice(first, BUCKET), Op.SUM));
      }
      Request.awaitAll(pending);

      // Every rank has the same sums, bit for bit, so the copies of the model never drift apart.
      for (int feature = 0; feature < weights.length; feature++) {
        weights[feature] -= LEARNING_RATE * gradient.getFloat(feature);
      }
      if (epoch == 1 || epoch % EPOCHS_PER_REPORT == 0) {
        comm.printOnce(String.format(Locale.ROOT, "epoch %3d: loss %.6e", epoch, loss[0]));
      }
    }
    return weights;
  }
}
