package dev.tutti.compat.call;

import dev.tutti.Communicator;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.group.MpiGroup;
import dev.tutti.compat.topology.Cartesian;
import dev.tutti.compat.topology.DistributedGraph;
import dev.tutti.compat.topology.Graph;
import dev.tutti.compat.topology.Topology;
import org.jspecify.annotations.Nullable;

/** The calls that make communicators. A rank that is left out gets a null one. */
public final class Constructors {
  private Constructors() {}

  public static MpiComm duplicate(Call call) {
    return call.comm().child(call.tutti().duplicate(), call.comm().topology());
  }

  public static MpiComm split(Call call, int color, int key) {
    return split(call, color, key, color != call.dialect().undefined(), null);
  }

  /** The ranks that share this one's host, if it takes part. */
  public static MpiComm splitByHost(Call call, boolean takesPart, int key) {
    String host = call.tutti().hostName();
    int color = call.tutti().allgatherStrings(host).indexOf(host);
    return split(call, takesPart ? color : -1, key, takesPart, null);
  }

  /** All ranks call this. Their groups are the same, or have no process in common. */
  public static MpiComm create(Call call, MpiGroup group) {
    int[] ranks = ranksOf(call, group);
    int own = group.rankOf(call.comm().process.rank());
    return split(call, own < 0 ? -1 : ranks[0], own, own >= 0, null);
  }

  /** Only the group's ranks need call this. */
  public static MpiComm createAmong(Call call, MpiGroup group) {
    int[] ranks = ranksOf(call, group);
    boolean isIn = group.rankOf(call.comm().process.rank()) >= 0;
    return call.comm().child(isIn ? call.tutti().subset(ranks) : null, null);
  }

  public static MpiComm grid(Call call, int[] extents, boolean[] periods) {
    Cartesian grid = new Cartesian(extents, periods, call.size());
    return withTopology(call, grid, grid.size());
  }

  public static MpiComm graph(Call call, int[] ends, int[] edges) {
    Graph graph = new Graph(ends, edges, call.size());
    return withTopology(call, graph, graph.size());
  }

  /** Each rank lists any edges. */
  public static MpiComm distributedGraph(
      Call call, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
    Topology graph =
        DistributedGraph.exchange(call.tutti(), sources, degrees, destinations, weights);
    return withTopology(call, graph, call.size());
  }

  /** Each rank lists its own edges. */
  public static MpiComm adjacentGraph(
      Call call,
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights) {
    int size = call.size();
    Topology graph =
        new DistributedGraph(
            DistributedGraph.edges(sources.length, sources, sourceWeights, size),
            DistributedGraph.edges(destinations.length, destinations, destinationWeights, size),
            sourceWeights != null);
    return withTopology(call, graph, size);
  }

  /** The first so many ranks, in their order. */
  private static MpiComm withTopology(Call call, Topology topology, int size) {
    boolean isIn = call.rank() < size;
    return split(call, isIn ? 0 : -1, 0, isIn, topology);
  }

  public static MpiComm subgrid(Call call, boolean[] kept) {
    Cartesian grid = call.comm().topology(Cartesian.class);
    Cartesian subgrid = grid.subgrid(kept);
    return split(call, grid.firstInSubgrid(call.rank(), kept), 0, true, subgrid);
  }

  private static MpiComm split(
      Call call, int color, int key, boolean isIn, @Nullable Topology topology) {
    Communicator made = call.tutti().split(color, key);
    if (!isIn) {
      made.close();
    }
    return call.comm().child(isIn ? made : null, topology);
  }

  private static int[] ranksOf(Call call, MpiGroup group) {
    MpiGroup all = call.comm().group();
    int[] ranks = new int[group.size()];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = group.translate(i, all);
      if (ranks[i] < 0) {
        throw ErrorClass.GROUP.error("rank %d of the group is not in the communicator", i);
      }
    }
    return ranks;
  }
}
