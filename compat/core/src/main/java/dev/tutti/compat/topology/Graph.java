package dev.tutti.compat.topology;

import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.Arrays;

/** A graph that every rank knows whole. */
public final class Graph implements Topology {
  private final int[] ends;
  private final int[] edges;

  /**
   * A graph that has room in a communicator of so many ranks.
   *
   * @param ends for each node, where its neighbours end in {@code edges}
   */
  public Graph(int[] ends, int[] edges, int ranks) {
    this.ends = MpiError.atLeast(0, ends, "indices").clone();
    if (ends.length > ranks) {
      throw ErrorClass.ARG.error("%d nodes are more than the %d ranks", ends.length, ranks);
    }
    int count = 0;
    for (int end : ends) {
      if (end < count) {
        throw ErrorClass.ARG.error("the index %d is below the one before, %d", end, count);
      }
      count = end;
    }
    this.edges = Arrays.copyOf(MpiError.atLeast(count, edges, "edges"), count);
    for (int node : this.edges) requireNode(node);
  }

  public int size() {
    return ends.length;
  }

  public int[] ends() {
    return ends.clone();
  }

  public int[] edges() {
    return edges.clone();
  }

  @Override
  public int[] sources(int rank) {
    requireNode(rank);
    return Arrays.copyOfRange(edges, rank == 0 ? 0 : ends[rank - 1], ends[rank]);
  }

  private void requireNode(int rank) {
    if (rank < 0 || rank >= ends.length) {
      throw ErrorClass.RANK.error("rank %d is outside 0..%d", rank, ends.length - 1);
    }
  }
}
