package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.exact.Exact;
import java.util.Arrays;
import java.util.Locale;

/**
 * The conjugate gradient benchmark (CG) of the NAS Parallel Benchmarks: {@code tutti example -n 4
 * cg --class W}.
 *
 * <p>It finds an eigenvalue of a sparse matrix by inverse iteration. Ranks meet in two places only:
 * the product in {@code SpreadMatrix}, and the dot product. That one is exact, so zeta has the same
 * bits for any rank count.
 */
public final class ConjugateGradient {
  private static final int STEPS_PER_SOLVE = 25;
  private static final String USAGE = "cg takes [--class S|W|A|B] [--iterations K], with K from 1";

  record Result(double zeta, double seconds) {}

  private ConjugateGradient() {}

  /** Takes {@code [--class S|W|A|B] [--iterations K]}; the default is the full run of class S. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      EigenOptions options = EigenOptions.parse(args).orElse(null);
      if (options == null) {
        comm.abort(2, USAGE + ", not '" + String.join(" ", args) + "'");
      } else {
        report(comm, options, run(comm, options.problem(), options.iterations()));
      }
    });
  }

  static Result run(Communicator comm, EigenProblem problem, int iterations) {
    SpreadMatrix matrix = new SpreadMatrix(comm, problem.order(), new NasMatrix(problem)::row);

    comm.barrier(); // So that the clock starts when all ranks are ready.
    double start = comm.time();
    double[] x = new double[matrix.rowCount()]; // Like every vector here, only this rank's share.
    Arrays.fill(x, 1);
    double zeta = Double.NaN;
    for (int iteration = 0; iteration < iterations; iteration++) {
      double[] z = solve(comm, matrix, x);
      zeta = problem.shift() + 1 / dot(comm, x, z);
      divide(z, Math.sqrt(dot(comm, z, z)), x);
    }
    return new Result(zeta, comm.allreduce(comm.time() - start, Op.MAX));
  }

  /** Approximates the z for which {@code matrix z = x}. */
  private static double[] solve(Communicator comm, SpreadMatrix matrix, double[] x) {
    double[] z = new double[x.length];
    double[] residual = x.clone();
    double[] direction = x.clone();
    double[] product = new double[x.length];
    double error = dot(comm, residual, residual);
    for (int step = 0; step < STEPS_PER_SOLVE; step++) {
      matrix.multiply(direction, product);
      double alpha = error / dot(comm, direction, product);
      addMultiple(z, alpha, direction, z);
      addMultiple(residual, -alpha, product, residual);
      double previousError = error;
      error = dot(comm, residual, residual);
      addMultiple(residual, error / previousError, direction, direction);
    }
    return z;
  }

  // With the loops in methods of their own, the JIT need not compile solve and all that it calls.
  private static void addMultiple(double[] x, double factor, double[] y, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = x[i] + factor * y[i];
    }
  }

  private static void divide(double[] x, double divisor, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = x[i] / divisor;
    }
  }

  private static double dot(Communicator comm, double[] x, double[] y) {
    return Exact.dot(comm, Span.of(x), Span.of(y));
  }

  private static void report(Communicator comm, EigenOptions options, Result result) {
    EigenProblem problem = options.problem();
    boolean full = options.iterations() == problem.iterations();
    boolean verified = problem.isVerifiedBy(result.zeta());
    String verdict = verified ? "yes" : "no";
    String transport = comm.transport().name();
    String clock = transport.equals("sim") ? " (virtual)" : "";
    comm.printOnce(
        "NAS conjugate gradient, class %s: %d rows, %d iterations"
            .formatted(problem.name(), problem.order(), options.iterations()));
    comm.printOnce("ranks:    %d on %s".formatted(comm.size(), transport));
    comm.printOnce("zeta = " + result.zeta()); // Enough digits to tell it from any other double.
    comm.printOnce(
        "verified: "
            + (full ? verdict : "not checked; that takes " + problem.iterations() + " iterations"));
    comm.printOnce(String.format(Locale.ROOT, "time:     %.3f s%s", result.seconds(), clock));
    if (full && !verified && comm.isRoot()) {
      comm.abort(1, "zeta differs from the published " + problem.publishedZeta());
    }
  }
}
