package dev.tutti.exact;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;

/**
 * Collective sums and dot products that are correctly rounded, and so have the same bits for any
 * rank count and any split of the data. {@link ExactSum} has the rules for zeros, infinities and
 * NaN.
 *
 * <p>The spans hold doubles on all ranks or floats on all ranks, and their lengths may differ
 * between ranks.
 *
 * {@snippet :
 * double sum = Exact.sum(comm, Span.of(new double[] {1e100, 1, -1e100})); // 1 for each rank
 * }
 */
public final class Exact {
  private Exact() {}

  /** Returns the double nearest to the sum of all ranks' elements. */
  public static double sum(Communicator comm, Span values) {
    return total(comm, "Exact.sum", values).doubleValue();
  }

  /** Returns the float nearest to that sum, which a cast of {@link #sum} need not be. */
  public static float sumAsFloat(Communicator comm, Span values) {
    return total(comm, "Exact.sumAsFloat", values).floatValue();
  }

  /** Returns the double nearest to the sum of all ranks' exact products {@code x[i] * y[i]}. */
  public static double dot(Communicator comm, Span x, Span y) {
    return total(comm, "Exact.dot", x, y).doubleValue();
  }

  /** Returns the float nearest to that sum, which a cast of {@link #dot} need not be. */
  public static float dotAsFloat(Communicator comm, Span x, Span y) {
    return total(comm, "Exact.dotAsFloat", x, y).floatValue();
  }

  private static ExactSum total(Communicator comm, String call, Span values) {
    refuse(comm, call, Terms.problemWith(values));
    return allreduce(comm, call, new ExactSum().add(values), values.type());
  }

  private static ExactSum total(Communicator comm, String call, Span x, Span y) {
    refuse(comm, call, Terms.problemWith(x, y));
    return allreduce(comm, call, new ExactSum().addProducts(x, y), x.type());
  }

  private static ExactSum allreduce(
      Communicator comm, String call, ExactSum sum, ElementType type) {
    boolean floats = type == ElementType.FLOAT;
    long ranksWithFloats = sum.allreduceAndCount(comm.calledAs(call), floats);
    if (ranksWithFloats != 0 && ranksWithFloats != comm.size()) {
      throw new TuttiException(
          TuttiException.Kind.COLLECTIVE_MISMATCH,
          "%s on rank %d: this rank gave %ss, but %d of the %d ranks gave floats and the rest doubles"
              .formatted(call, comm.rank(), type, ranksWithFloats, comm.size()));
    }
    return sum;
  }

  private static void refuse(Communicator comm, String call, String problem) {
    if (!problem.isEmpty()) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT, call + " on rank " + comm.rank() + ": " + problem);
    }
  }
}
