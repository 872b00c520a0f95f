package mpi;

import dev.tutti.compat.topology.Graph;

/** The arrays that a graph was made from. */
public final class GraphParms {
  private final int[] indices;
  private final int[] edges;

  GraphParms(Graph graph) {
    indices = graph.ends();
    edges = graph.edges();
  }

  public int getIndexCount() {
    return indices.length;
  }

  public int getIndex(int node) {
    return indices[node];
  }

  public int getEdgeCount() {
    return edges.length;
  }

  public int getEdge(int index) {
    return edges[index];
  }
}
