package dev.tutti.examples;

/** The entries of a vector that are not zero, in ascending order of position. */
final class SparseVector {
  final int[] positions;
  final double[] values;

  SparseVector(int entries) {
    positions = new int[entries];
    values = new double[entries];
  }
}
