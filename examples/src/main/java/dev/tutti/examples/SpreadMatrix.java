package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * A square sparse matrix whose rows are spread over the ranks, as are the vectors it multiplies.
 *
 * <p>A rank's rows need entries of the vector from other ranks. An index map has a slot for each,
 * so one {@code gather} is all the communication in a product.
 */
final class SpreadMatrix {
  // Row i has the entries from starts[i] to below starts[i + 1]. With an array for each row, the
  // processor could not read ahead, and a product would take up to three times as long.
  private final int[] starts;
  private final double[] values;
  private final int[] slots;

  private final IndexMap map;
  private final double[] gathered;

  /** Collectively keeps each rank's rows. */
  SpreadMatrix(Communicator comm, int order, IntFunction<SparseVector> rowAt) {
    Partition partition = Partition.balanced(order, comm.size());
    SparseVector[] rows = new SparseVector[(int) partition.count(comm.rank())];
    starts = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = rowAt.apply((int) partition.globalIndex(comm.rank(), i));
      starts[i + 1] = starts[i] + rows[i].values.length;
    }
    values = new double[starts[rows.length]];
    int[] columns = new int[values.length];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(rows[i].values, 0, values, starts[i], rows[i].values.length);
      System.arraycopy(rows[i].positions, 0, columns, starts[i], rows[i].positions.length);
    }

    // Slot s names global index needed[s]. The map works out who sends what to whom.
    int[] needed = distinct(columns);
    map = IndexMap.of(comm, partition, Span.of(needed));
    gathered = new double[needed.length];
    slots = slotsOf(columns, needed, order);
  }

  /** How many rows, and so how many entries of a vector, this rank has. */
  int rowCount() {
    return starts.length - 1;
  }

  /** Collectively multiplies. Each row is summed on one rank, in an order that never changes. */
  void multiply(double[] vector, double[] product) {
    map.gather(Span.of(vector), Span.of(gathered));
    multiplyGathered(product);
  }

  private void multiplyGathered(double[] product) {
    for (int i = 0; i < product.length; i++) {
      double sum = 0;
      for (int k = starts[i], end = starts[i + 1]; k < end; k++) {
        sum += values[k] * gathered[slots[k]];
      }
      product[i] = sum;
    }
  }

  private static int[] distinct(int[] columns) {
    BitSet used = new BitSet();
    for (int column : columns) {
      used.set(column);
    }
    return used.stream().toArray();
  }

  private static int[] slotsOf(int[] columns, int[] needed, int order) {
    int[] slotOfColumn = new int[order];
    for (int slot = 0; slot < needed.length; slot++) {
      slotOfColumn[needed[slot]] = slot;
    }
    int[] slots = new int[columns.length];
    for (int k = 0; k < columns.length; k++) {
      slots[k] = slotOfColumn[columns[k]];
    }
    return slots;
  }
}
