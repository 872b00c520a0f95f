package mpi;

import dev.tutti.compat.topology.DistributedGraph;

/** This rank's edges in a distributed graph. */
public final class DistGraphNeighbors {
  private final DistributedGraph graph;

  DistGraphNeighbors(DistributedGraph graph) {
    this.graph = graph;
  }

  public int getInDegree() {
    return graph.incoming().size();
  }

  public int getOutDegree() {
    return graph.outgoing().size();
  }

  public boolean isWeighted() {
    return graph.isWeighted();
  }

  public int getSource(int index) {
    return graph.incoming().get(index).rank();
  }

  public int getSourceWeight(int index) {
    return graph.incoming().get(index).weight();
  }

  public int getDestination(int index) {
    return graph.outgoing().get(index).rank();
  }

  public int getDestinationWeight(int index) {
    return graph.outgoing().get(index).weight();
  }
}
