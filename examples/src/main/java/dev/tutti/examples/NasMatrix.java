package dev.tutti.examples;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The matrix of the NAS conjugate gradient benchmark: a weighted sum of sparse outer products. */
final class NasMatrix {
  private static final double CONDITION = 0.1;

  private record Term(double weight, Map<Integer, Double> vector) {}

  private final EigenProblem problem;

  // For each row, the terms whose vectors have an entry there.
  private final List<List<Term>> termsByRow = new ArrayList<>();

  /** Draws every vector: where one starts in the random sequence depends on those before it. */
  NasMatrix(EigenProblem problem) {
    this.problem = problem;
    int order = problem.order();
    for (int row = 0; row < order; row++) {
      termsByRow.add(new ArrayList<>());
    }
    NasRandom random = new NasRandom();
    random.skip(1);
    for (int i = 0; i < order; i++) {
      // StrictMath gives the same bits on every machine.
      Term term = new Term(StrictMath.pow(CONDITION, (double) i / order), vector(random, i));
      term.vector().keySet().forEach(row -> termsByRow.get(row).add(term));
    }
  }

  /** The values of a row, by column. */
  SortedMap<Integer, Double> row(int row) {
    SortedMap<Integer, Double> values = new TreeMap<>();
    for (Term term : termsByRow.get(row)) {
      double scale = term.weight() * term.vector().getOrDefault(row, 0.0);
      term.vector().forEach((column, value) -> values.merge(column, scale * value, Double::sum));
    }
    values.merge(row, CONDITION - problem.shift(), Double::sum);
    return values;
  }

  private Map<Integer, Double> vector(NasRandom random, int i) {
    int powerOfTwo = Integer.highestOneBit(2 * problem.order() - 1);
    Map<Integer, Double> vector = new HashMap<>();
    while (vector.size() < problem.nonzeros()) {
      double value = random.next();
      int position = (int) (powerOfTwo * random.next());
      if (position < problem.order()) {
        vector.putIfAbsent(position, value);
      }
    }
    vector.put(i, 0.5);
    return vector;
  }
}
