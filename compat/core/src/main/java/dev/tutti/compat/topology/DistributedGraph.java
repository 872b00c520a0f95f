package dev.tutti.compat.topology;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A graph of which this rank knows only its own edges. */
public record DistributedGraph(List<Edge> incoming, List<Edge> outgoing, boolean isWeighted)
    implements Topology {
  /** An edge to or from that rank. */
  public record Edge(int rank, int weight) {}

  // An edge travels to each of its ends as: whether it leaves there, the other end, the weight.
  private static final int FIELDS = 3;

  /** The edges to or from the first so many of these ranks. Without weights, each has 1. */
  public static List<Edge> edges(int count, int[] ranks, int @Nullable [] weights, int size) {
    MpiError.atLeast(count, ranks, "ranks");
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int weight = weights == null ? 1 : MpiError.atLeast(count, weights, "weights")[i];
      if (ranks[i] < 0 || ranks[i] >= size) {
        throw ErrorClass.RANK.error("rank %d is outside 0..%d", ranks[i], size - 1);
      }
      if (weight < 0) {
        throw ErrorClass.ARG.error("the weight %d is below 0", weight);
      }
      edges.add(new Edge(ranks[i], weight));
    }
    return List.copyOf(edges);
  }

  /** Collectively tells both ends of each edge, which any rank may have listed. */
  public static DistributedGraph exchange(
      Communicator comm,
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights) {
    int nodes = MpiError.atLeast(0, sources, "sources").length;
    int count = 0;
    for (int degree : Arrays.copyOf(MpiError.atLeast(nodes, degrees, "degrees"), nodes)) {
      if (degree < 0) {
        throw ErrorClass.ARG.error("the degree %d is below 0", degree);
      }
      count = Math.addExact(count, degree);
    }
    List<Edge> starts = edges(nodes, sources, null, comm.size());
    Iterator<Edge> ends = edges(count, destinations, weights, comm.size()).iterator();
    List<IntStream.Builder> notices =
        Stream.generate(IntStream::builder).limit(comm.size()).toList();
    int[] lengths = new int[comm.size()];
    for (int node = 0; node < nodes; node++) {
      int source = starts.get(node).rank;
      for (int i = 0; i < degrees[node]; i++) {
        Edge end = ends.next();
        notices.get(source).add(1).add(end.rank).add(end.weight);
        notices.get(end.rank).add(0).add(source).add(end.weight);
        lengths[source] += FIELDS;
        lengths[end.rank] += FIELDS;
      }
    }
    Span all = Span.of(notices.stream().flatMapToInt(IntStream.Builder::build).toArray());
    int[] own = comm.alltoallv(Blocks.of(all, lengths)).span().toIntArray();
    List<Edge> incoming = new ArrayList<>();
    List<Edge> outgoing = new ArrayList<>();
    for (int i = 0; i < own.length; i += FIELDS) {
      (own[i] == 1 ? outgoing : incoming).add(new Edge(own[i + 1], own[i + 2]));
    }
    return new DistributedGraph(incoming, outgoing, weights != null);
  }

  @Override
  public int[] sources(int rank) {
    return incoming.stream().mapToInt(Edge::rank).toArray();
  }

  @Override
  public int[] destinations(int rank) {
    return outgoing.stream().mapToInt(Edge::rank).toArray();
  }
}
