package dev.tutti.examples;

import java.util.List;

/**
 * A class of the NAS conjugate gradient benchmark.
 *
 * @param order the number of rows and columns of the matrix
 * @param nonzeros the random entries in each of the vectors that the matrix is made from
 * @param publishedZeta NASA's answer after {@link #FULL_ITERATIONS}
 */
record EigenProblem(String name, int order, int nonzeros, double shift, double publishedZeta) {
  static final int FULL_ITERATIONS = 15;

  static final EigenProblem S = new EigenProblem("S", 1400, 7, 10, 8.5971775078648);
  static final EigenProblem W = new EigenProblem("W", 7000, 8, 12, 10.362595087124);
  static final EigenProblem A = new EigenProblem("A", 14000, 11, 20, 17.130235054029);
  static final List<EigenProblem> ALL = List.of(S, W, A);

  private static final double TOLERANCE = 1e-10;

  boolean isVerifiedBy(double zeta) {
    return Math.abs(zeta - publishedZeta) <= TOLERANCE * publishedZeta;
  }
}
