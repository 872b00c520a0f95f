package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** A collective's bits do not depend on which ranks share a host. */
class HostResultsTest {
  /** No two orders of applying it are likely to agree. */
  private static final Op SKEW = Op.ofLongs("skew", (left, right) -> left * 31 + right * right + 7);

  enum Kind {
    BROADCAST,
    REDUCE,
    ALLREDUCE,
    ALLREDUCE_IN_PLACE,
    ALLGATHERV,
    REDUCE_SCATTERV,
    ALLTOALL
  }

  @Property(tries = 1500, seed = "1")
  void everyRankGetsWhatItWouldOnOneHost(
      @ForAll("placements") int[] hosts,
      @ForAll Kind kind,
      @ForAll boolean isLarge,
      @ForAll boolean hasSmallChunks,
      @ForAll long seed) {
    Map<String, String> settings =
        Map.of(
            "tutti.algorithm",
            isLarge ? "large" : "small",
            "tutti.chunk",
            hasSmallChunks ? "200" : "1m");
    assertThat(outputs(new Network(hosts, settings, false), kind, seed))
        .isDeepEqualTo(outputs(new Network(hosts.length, Map.of()), kind, seed));
  }

  @Property(tries = 100, seed = "1")
  void noRankLeavesABarrierBeforeTheLastHasEntered(
      @ForAll("placements") int[] hosts, @ForAll @IntRange(max = 23) int late) {
    Network network = new Network(hosts, Map.of(), false);
    Map<Integer, Request> early = new HashMap<>();
    IntStream.range(0, hosts.length)
        .filter(rank -> rank != late % hosts.length)
        .forEach(rank -> early.put(rank, network.ranks.get(rank).barrierAsync()));
    for (int turn = 0; turn < 20; turn++) {
      network.deliver();
      assertThat(early.values()).noneMatch(Request::test);
    }
    network.complete(comm -> early.computeIfAbsent(comm.rank(), _ -> comm.barrierAsync()));
  }

  @Provide
  Arbitrary<int[]> placements() {
    return Placements.any();
  }

  private static long[][] outputs(Network network, Kind kind, long seed) {
    int ranks = network.ranks.size();
    Random random = new Random(seed);
    int root = random.nextInt(ranks);
    int[] counts = random.ints(ranks, 0, 9).toArray();
    int length = kind == Kind.ALLTOALL ? ranks * (1 + counts[0]) : IntStream.of(counts).sum();
    long[][] outputs = new long[ranks][];
    network.complete(comm -> {
      Span input = Span.of(random.longs(length).toArray());
      outputs[comm.rank()] = random.longs(length).toArray();
      Span output = Span.of(outputs[comm.rank()]);
      int own = counts[comm.rank()];
      return switch (kind) {
        case BROADCAST -> comm.broadcastAsync(output, root);
        case REDUCE -> comm.reduceAsync(input, output, SKEW, root);
        case ALLREDUCE -> comm.allreduceAsync(input, output, SKEW);
        case ALLREDUCE_IN_PLACE -> comm.allreduceAsync(output, SKEW);
        case ALLGATHERV -> comm.allgathervAsync(input.slice(0, own), Blocks.of(output, counts));
        case REDUCE_SCATTERV ->
            comm.reduceScattervAsync(Blocks.of(input, counts), output.slice(0, own), SKEW);
        case ALLTOALL -> comm.alltoallAsync(input, output);
      };
    });
    return outputs;
  }
}
