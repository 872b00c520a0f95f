package dev.tutti.examples;

import java.util.List;

/**
 * A class of the NAS conjugate gradient benchmark.
 *
 * @param order the number of rows and columns of the matrix
 * @param nonzeros the random entries in each of the vectors that the matrix is made from
 * @param publishedZeta NASA's answer after {@code iterations} iterations
 */
record EigenProblem(
    String name, int order, int nonzeros, double shift, int iterations, double publishedZeta) {
  static final EigenProblem S = new EigenProblem("S", 1400, 7, 10, 15, 8.5971775078648);
  static final EigenProblem W = new EigenProblem("W", 7000, 8, 12, 15, 10.362595087124);
  static final EigenProblem A = new EigenProblem("A", 14000, 11, 20, 15, 17.130235054029);
  static final EigenProblem B = new EigenProblem("B", 75000, 13, 60, 75, 22.712745482631);
  static final List<EigenProblem> ALL = List.of(S, W, A, B);

  private static final double TOLERANCE = 1e-10;

  boolean isVerifiedBy(double zeta) {
    return Math.abs(zeta - publishedZeta) <= TOLERANCE * publishedZeta;
  }
}
