package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.function.IntFunction;

/**
 * A square sparse matrix whose rows are spread over the ranks, as are the vectors it multiplies.
 *
 * <p>A rank's rows need entries of the vector from other ranks. An index map has a slot for each,
 * so one {@code gather} is all the communication in a product.
 */
final class SpreadMatrix {
  private final double[][] values;
  private final int[][] slots;
  private final IndexMap map;
  private final double[] gathered;

  /** Collectively keeps each rank's rows. A row is its values by column. */
  SpreadMatrix(Communicator comm, int order, IntFunction<SortedMap<Integer, Double>> rows) {
    Partition partition = Partition.balanced(order, comm.size());
    values = new double[(int) partition.count(comm.rank())][];
    int[][] columns = new int[values.length][];
    BitSet used = new BitSet(order);
    for (int i = 0; i < values.length; i++) {
      SortedMap<Integer, Double> row = rows.apply((int) partition.globalIndex(comm.rank(), i));
      values[i] = row.values().stream().mapToDouble(Double::doubleValue).toArray();
      columns[i] = row.keySet().stream().mapToInt(Integer::intValue).toArray();
      row.keySet().forEach(used::set);
    }

    // Slot s names global index needed[s]. The map works out who sends what to whom.
    int[] needed = used.stream().toArray();
    map = IndexMap.of(comm, partition, Span.of(needed));
    gathered = new double[needed.length];

    slots = new int[values.length][];
    Arrays.setAll(
        slots, i -> Arrays.stream(columns[i]).map(c -> Arrays.binarySearch(needed, c)).toArray());
  }

  /** How many rows, and so how many entries of a vector, this rank has. */
  int rowCount() {
    return values.length;
  }

  /** Collectively multiplies. Each row is summed on one rank, in an order that never changes. */
  void multiply(double[] vector, double[] product) {
    map.gather(Span.of(vector), Span.of(gathered));
    for (int i = 0; i < values.length; i++) {
      double sum = 0;
      for (int k = 0; k < values[i].length; k++) {
        sum += values[i][k] * gathered[slots[i][k]];
      }
      product[i] = sum;
    }
  }
}
