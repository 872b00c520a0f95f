package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Sums of halves are sums of floats that are rounded once, and cost fewer bytes. */
class HalvesTest {
  enum Kind {
    REDUCE,
    ALLREDUCE,
    REDUCE_SCATTERV,
    SCAN
  }

  @Property(tries = 200, seed = "1")
  void anyPlacementGivesTheRoundedSumOfFloats(
      @ForAll("placements") int[] hosts,
      @ForAll Kind kind,
      @ForAll boolean isLarge,
      @ForAll long seed) {
    Map<String, String> settings =
        Map.of(
            "tutti.algorithm",
            isLarge ? "large" : "small",
            "tutti.chunk",
            seed % 2 == 0 ? "200" : "1m");
    assertThat(sums(new Network(hosts, settings, false), kind, ElementType.BFLOAT16, seed))
        .isDeepEqualTo(sums(new Network(hosts.length, Map.of()), kind, ElementType.FLOAT, seed));
  }

  @Example
  void largeDataTravelsAsHalvesButForTheSumsThatCrossHosts() {
    int[] oneHost = new int[8];
    assertThat(2 * bytesSent(oneHost, ElementType.BFLOAT16))
        .isCloseTo(bytesSent(oneHost, ElementType.FLOAT), withinPercentage(1));
    int[] twoHosts = Placements.blocks(8, 4);
    assertThat(bytesSent(twoHosts, ElementType.BFLOAT16))
        .isLessThan(bytesSent(twoHosts, ElementType.FLOAT) * 6 / 10);
  }

  @Provide
  Arbitrary<int[]> placements() {
    return Placements.any();
  }

  private static long bytesSent(int[] hosts, ElementType type) {
    Network network = new Network(hosts, Map.of(), false);
    network.complete(comm -> comm.allreduceAsync(Span.zeros(type, 100_000), Op.SUM));
    return network.ports.stream().mapToLong(port -> port.bytesSent).sum();
  }

  /** Each rank's output, rounded to bfloat16s. The inputs are bfloat16s in either type. */
  private static short[][] sums(Network network, Kind kind, ElementType type, long seed) {
    int ranks = network.ranks.size();
    Random random = new Random(seed);
    int root = random.nextInt(ranks);
    int[] counts = random.ints(ranks, 0, 9).toArray();
    int length = IntStream.of(counts).sum();
    Span[] outputs = new Span[ranks];
    network.complete(comm -> {
      Span input = Span.zeros(type, length);
      for (int i = 0; i < length; i++) {
        input.setFloat(i, Math.scalb((float) random.nextInt(-255, 256), random.nextInt(-20, 5)));
      }
      Span output = Span.zeros(type, length);
      outputs[comm.rank()] = output;
      return switch (kind) {
        case REDUCE -> comm.reduceAsync(input, output, Op.SUM, root);
        case ALLREDUCE -> comm.allreduceAsync(input, output, Op.SUM);
        case SCAN -> comm.scanAsync(input, output, Op.SUM);
        case REDUCE_SCATTERV ->
            comm.reduceScattervAsync(
                Blocks.of(input, counts), output.slice(0, counts[comm.rank()]), Op.SUM);
      };
    });
    short[][] rounded = new short[ranks][length];
    IntStream.range(0, ranks)
        .forEach(rank -> outputs[rank].convertTo(Span.ofBfloat16(rounded[rank])));
    return rounded;
  }
}
