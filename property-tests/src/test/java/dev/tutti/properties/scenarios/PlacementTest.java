package dev.tutti.properties.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.RankFunction;
import dev.tutti.simulator.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A split with any keys puts a communicator's ranks on the hosts in any order. */
class PlacementTest {
  @Property(tries = 150, seed = "1")
  void splitCommunicatorsGiveTheBitsOfOneHost(
      @ForAll @IntRange(min = 3, max = 20) int ranks,
      @ForAll @IntRange(min = 2, max = 7) int ranksPerHost,
      @ForAll boolean isLarge,
      @ForAll long seed) {
    RankFunction<List<Double>> program = world -> results(world, seed);
    Simulator onHosts =
        Simulator.of(ranks)
            .seed(seed)
            .network(Network.parse("ranksPerHost=" + ranksPerHost))
            .setting("tutti.algorithm", isLarge ? "large" : "small");
    assertThat(onHosts.run(program)).isEqualTo(Simulator.of(ranks).run(program));
  }

  private static List<Double> results(Communicator world, long seed) {
    SplittableRandom random = new SplittableRandom(seed + world.rank());
    try (Communicator comm = world.split(random.nextInt(5) / 4, random.nextInt())) {
      Span values =
          Span.of(random.doubles(5L * comm.size()).map(x -> StrictMath.pow(x, 9)).toArray());
      List<Span> outputs = Stream.generate(values::copy).limit(6).toList();
      int root = Math.floorMod(seed, comm.size());
      comm.barrier();
      comm.broadcast(outputs.get(0), root);
      comm.reduce(values, outputs.get(1), Op.SUM, root);
      comm.allreduce(outputs.get(2), Op.SUM);
      comm.reduceScatter(values, outputs.get(3).slice(0, 5), Op.SUM);
      comm.allgather(values.slice(0, 5), outputs.get(4));
      comm.alltoall(values, outputs.get(5));
      return outputs.stream().flatMap(span -> Arrays.stream(span.toDoubleArray()).boxed()).toList();
    }
  }
}
