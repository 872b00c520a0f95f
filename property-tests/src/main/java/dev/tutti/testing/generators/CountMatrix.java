package dev.tutti.testing.generators;

import java.util.List;

/**
 * How many items each rank sends to each rank, as in an {@code alltoallv}.
 *
 * @param rows by sender, then by receiver
 */
public record CountMatrix(List<List<Integer>> rows) implements Distributed {
  /** Copies the lists. */
  public CountMatrix {
    rows = rows.stream().map(List::copyOf).toList();
  }

  @Override
  public int ranks() {
    return rows.size();
  }

  /** What a rank sends, by receiver. */
  public long[] sendCounts(int rank) {
    return rows.get(rank).stream().mapToLong(count -> count).toArray();
  }

  /** What a rank receives, by sender. */
  public long[] receiveCounts(int rank) {
    return rows.stream().mapToLong(row -> row.get(rank)).toArray();
  }

  /** Such as {@code [[0, 1], [0, 0]]}. */
  @Override
  public String toString() {
    return rows.toString();
  }
}
