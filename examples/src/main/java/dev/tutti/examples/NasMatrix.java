package dev.tutti.examples;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The matrix of the NAS conjugate gradient benchmark: a weighted sum of sparse outer products. */
final class NasMatrix {
  private static final double CONDITION = 0.1;

  /** What one outer product adds to a row. */
  private record Term(double scale, SparseVector vector) {}

  private final EigenProblem problem;
  private final List<List<Term>> termsByRow = new ArrayList<>();

  // The vector that is being put together. It is empty between calls.
  private final double[] values;
  private final BitSet present = new BitSet();

  /** Draws every vector: where one starts in the random sequence depends on those before it. */
  NasMatrix(EigenProblem problem) {
    this.problem = problem;
    int order = problem.order();
    values = new double[order];
    for (int row = 0; row < order; row++) {
      termsByRow.add(new ArrayList<>());
    }
    NasRandom random = new NasRandom();
    random.skip(1);
    for (int i = 0; i < order; i++) {
      // StrictMath gives the same bits on every machine.
      addOuterProduct(StrictMath.pow(CONDITION, (double) i / order), draw(random, i));
    }
  }

  SparseVector row(int row) {
    for (Term term : termsByRow.get(row)) {
      addMultiple(term.scale(), term.vector());
    }
    set(row, values[row] + (CONDITION - problem.shift()));
    return take();
  }

  private SparseVector draw(NasRandom random, int i) {
    int powerOfTwo = Integer.highestOneBit(2 * problem.order() - 1);
    for (int taken = 0; taken < problem.nonzeros(); ) {
      double value = random.next();
      int position = (int) (powerOfTwo * random.next());
      if (position < problem.order() && !present.get(position)) {
        set(position, value);
        taken++;
      }
    }
    set(i, 0.5);
    return take();
  }

  private void addOuterProduct(double weight, SparseVector vector) {
    for (int k = 0; k < vector.positions.length; k++) {
      termsByRow.get(vector.positions[k]).add(new Term(weight * vector.values[k], vector));
    }
  }

  private void addMultiple(double scale, SparseVector vector) {
    for (int k = 0; k < vector.positions.length; k++) {
      int position = vector.positions[k];
      set(position, values[position] + scale * vector.values[k]);
    }
  }

  private void set(int position, double value) {
    values[position] = value;
    present.set(position);
  }

  private SparseVector take() {
    SparseVector vector = new SparseVector(present.cardinality());
    for (int k = 0, position = -1; k < vector.positions.length; k++) {
      position = present.nextSetBit(position + 1);
      vector.positions[k] = position;
      vector.values[k] = values[position];
      values[position] = 0;
    }
    present.clear();
    return vector;
  }
}
