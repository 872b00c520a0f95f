package dev.tutti.layers.index;

import static dev.tutti.TuttiException.Kind.INVALID_ARGUMENT;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.partition.Stripes;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;

/** Index maps, partitions and stripes, for every transport. */
public final class IndexScenarios {
  private IndexScenarios() {}

  public static void mapsOfEveryPatternMatchTheModel(Communicator comm) {
    Random random = new Random(comm.size());
    for (ModelMap.Pattern pattern : ModelMap.Pattern.values()) {
      MapRun.check(comm, ModelMap.draw(comm.size(), 12, pattern, random), 3, random.nextLong());
    }
  }

  public static void anExchangeGoesForwardAndBack(Communicator comm) {
    ExchangeTest.check(comm, 1);
  }

  public static void aBadIndexFailsEveryRank(Communicator comm) {
    int last = comm.size() - 1;
    assertFails(
        INVALID_ARGUMENT,
        () -> IndexMap.toRanks(comm, Span.of(new int[] {comm.rank() == last ? -7 : 0})),
        "on rank " + last + ": entry 0 names rank -7");
  }

  /** Each global index is its own data and coordinate, so equal-load stripes are the blocks. */
  public static void longDataIsDealtOutAndStripedBack(Communicator comm) {
    Partition blocks = Partition.balanced(30_001, comm.size());
    Partition cyclic = Partition.blockCyclic(30_001, comm.size(), 7);
    double[] mine = globals(blocks, comm.rank());
    Span dealt = IndexMap.between(comm, blocks, cyclic).gather(Span.of(mine));
    assertThat(dealt.toDoubleArray()).isEqualTo(globals(cyclic, comm.rank()));

    double[] striped =
        IndexMap.of(comm, Stripes.equalLoad(comm, dealt)).gather(dealt).toDoubleArray();
    Arrays.sort(striped);
    assertThat(striped).isEqualTo(mine);
  }

  private static double[] globals(Partition partition, int rank) {
    return LongStream.range(0, partition.count(rank))
        .mapToDouble(local -> (double) partition.globalIndex(rank, local))
        .toArray();
  }
}
