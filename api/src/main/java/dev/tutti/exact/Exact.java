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
 * between ranks. A result for floats is rounded to a float, so casting it loses nothing.
 */
public final class Exact {
  private Exact() {}

  /** Returns the sum of all ranks' elements, rounded once. */
  public static double sum(Communicator comm, Span values) {
    String call = "Exact.sum";
    refuse(comm, call, Terms.problemWith(values));
    return finish(comm, call, new ExactSum().add(values), values.type());
  }

  /** Returns the sum of all ranks' exact products {@code x[i] * y[i]}, rounded once. */
  public static double dot(Communicator comm, Span x, Span y) {
    String call = "Exact.dot";
    refuse(comm, call, Terms.problemWith(x, y));
    return finish(comm, call, new ExactSum().addProducts(x, y), x.type());
  }

  private static double finish(Communicator comm, String call, ExactSum sum, ElementType type) {
    boolean floats = type == ElementType.FLOAT;
    long ranksWithFloats = sum.allreduceAndCount(comm, floats);
    if (ranksWithFloats != 0 && ranksWithFloats != comm.size()) {
      throw new TuttiException(
          TuttiException.Kind.COLLECTIVE_MISMATCH,
          "%s on rank %d: this rank gave %ss, but %d of the %d ranks gave floats and the rest doubles"
              .formatted(call, comm.rank(), type, ranksWithFloats, comm.size()));
    }
    return floats ? sum.floatValue() : sum.doubleValue();
  }

  private static void refuse(Communicator comm, String call, String problem) {
    if (!problem.isEmpty()) {
      Terms.refuse(call + " on rank " + comm.rank(), problem);
    }
  }
}
