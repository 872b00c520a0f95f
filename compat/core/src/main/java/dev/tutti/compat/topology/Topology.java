package dev.tutti.compat.topology;

/** Which ranks of a communicator are neighbours. */
public sealed interface Topology permits Cartesian, Graph, DistributedGraph {
  /** The ranks that a rank's neighbourhood collectives receive from, in order. */
  int[] sources(int rank);

  /** The ranks that they send to. */
  default int[] destinations(int rank) {
    return sources(rank);
  }

  /** Tells apart the blocks that go to one rank. The default leaves that to their order. */
  default int sendTag(int destinationIndex) {
    return 0;
  }

  default int receiveTag(int sourceIndex) {
    return 0;
  }
}
