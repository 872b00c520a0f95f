package dev.tutti.layers.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.simulator.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PartitionTest {
  /** A partition, and the owner of each index as found by dealing them out one by one. */
  private record Dealt(Partition partition, List<Integer> owners) {
    static Dealt draw(int length, int ranks, Random random) {
      int block = random.nextInt(1, 7);
      IntStream indices = IntStream.range(0, length);
      return switch (random.nextInt(3)) {
        case 0 ->
            new Dealt(
                Partition.balanced(length, ranks),
                indices.map(i -> i % ranks).sorted().boxed().toList());
        case 1 ->
            new Dealt(
                Partition.blockCyclic(length, ranks, block),
                indices.map(i -> i / block % ranks).boxed().toList());
        default -> {
          List<Integer> owners =
              indices.map(_ -> block * random.nextInt(ranks) % ranks).sorted().boxed().toList();
          long[] counts = new long[ranks];
          owners.forEach(owner -> counts[owner]++);
          yield new Dealt(Partition.blocks(counts), owners);
        }
      };
    }

    long[] globals(int rank) {
      return IntStream.range(0, owners.size())
          .filter(i -> owners.get(i) == rank)
          .asLongStream()
          .toArray();
    }
  }

  @Property(tries = 500, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void globalAndLocalIndicesCorrespond(
      @ForAll @IntRange(max = 40) int length,
      @ForAll @IntRange(min = 1, max = 9) int ranks,
      @ForAll long seed) {
    Dealt dealt = Dealt.draw(length, ranks, new Random(seed));
    Partition partition = dealt.partition();
    assertThat(partition.length()).isEqualTo(length);
    for (int rank = 0; rank < ranks; rank++) {
      long[] globals = dealt.globals(rank);
      assertThat(partition.count(rank)).isEqualTo(globals.length);
      int next = rank;
      while (next < ranks && dealt.globals(next).length == 0) {
        next++;
      }
      assertThat(partition.start(rank)).isEqualTo(next < ranks ? dealt.globals(next)[0] : length);
      for (int local = 0; local < globals.length; local++) {
        assertThat(partition.globalIndex(rank, local)).isEqualTo(globals[local]);
        assertThat(partition.owner(globals[local])).isEqualTo(rank);
        assertThat(partition.localIndex(globals[local])).isEqualTo(local);
        int further = (int) partition.runLength(globals[local]) - 1;
        assertThat(globals[local + further]).isEqualTo(globals[local] + further);
      }
    }
  }

  @Property(tries = 250, seed = "2", edgeCases = EdgeCasesMode.NONE)
  void rowsAreRedistributedAndComeBack(
      @ForAll @IntRange(max = 40) int length,
      @ForAll @IntRange(min = 1, max = 9) int ranks,
      @ForAll long seed) {
    Random random = new Random(seed);
    Dealt from = Dealt.draw(length, ranks, random);
    Dealt to = Dealt.draw(length, ranks, random);
    Simulator.of(ranks)
        .seed(seed % 3)
        .run(comm -> {
          IndexMap map = IndexMap.between(comm, from.partition(), to.partition());
          long[] before = rows(from.globals(comm.rank()));
          Span after = map.gather(Span.of(before), 2);
          assertThat(after.toLongArray()).isEqualTo(rows(to.globals(comm.rank())));
          assertThat(map.communicates()).isEqualTo(!from.owners().equals(to.owners()));

          long[] back = new long[before.length];
          map.scatter(after, Span.of(back));
          assertThat(back).isEqualTo(before);

          IndexMap byIndex = IndexMap.of(comm, from.partition(), Span.of(to.globals(comm.rank())));
          assertThat(byIndex.gather(Span.of(before), 2).toLongArray())
              .isEqualTo(after.toLongArray());
        });
  }

  @Test
  void nineOverFourIsThreeTwoTwoTwo() {
    Partition partition = Partition.balanced(9, 4);
    assertThat(IntStream.range(0, 4).mapToLong(partition::count)).containsExactly(3L, 2L, 2L, 2L);
    assertThat(partition)
        .isEqualTo(Partition.balanced(9, 4))
        .isNotEqualTo(Partition.balanced(9, 3));
  }

  @Test
  void theLongestRangeDoesNotOverflow() {
    long length = Long.MAX_VALUE;
    for (Partition partition :
        List.of(
            Partition.balanced(length, 1),
            Partition.balanced(length, 1000),
            Partition.blocks(5, 0, length - 5),
            Partition.blockCyclic(length, 7, 3),
            Partition.blockCyclic(length, 7, length / 2))) {
      assertThat(IntStream.range(0, partition.ranks()).mapToLong(partition::count).sum())
          .isEqualTo(length);
      for (long global : new long[] {0, length / 2, length - 1}) {
        assertThat(partition.globalIndex(partition.owner(global), partition.localIndex(global)))
            .isEqualTo(global);
      }
    }
  }

  @Test
  void aMapBetweenBlocksListsNoIndices() {
    long length = 1L << 50;
    Simulator.run(
        3,
        comm -> {
          Partition uneven = Partition.blocks(1, 0, length - 1);
          IndexMap map = IndexMap.between(comm, Partition.balanced(length, 3), uneven);
          assertThat(map.slotCount()).isEqualTo(uneven.count(comm.rank()));
        });
  }

  @Test
  void valuesOutOfRangeAreRefused() {
    Partition nine = Partition.balanced(9, 4);
    refused(() -> Partition.balanced(-1, 4), "Partition.balanced: length -1 is outside 0..");
    refused(() -> Partition.balanced(9, 0), "rank count 0 is outside 1..");
    refused(() -> Partition.blocks(), "rank count 0 is outside 1..");
    refused(() -> Partition.blocks(Long.MAX_VALUE, 1), "the count of rank 1, 1, is outside 0..0");
    refused(() -> Partition.blockCyclic(9, 4, 0), "block length 0 is outside 1..");
    refused(() -> nine.owner(9), "Partition.owner: global index 9 is outside 0..8");
    refused(() -> nine.localIndex(-1), "global index -1 is outside 0..8");
    refused(() -> nine.count(4), "rank 4 is outside 0..3");
    refused(() -> nine.globalIndex(1, 2), "local index 2 is not among the 2 of rank 1");
  }

  private static long[] rows(long[] globals) {
    return Arrays.stream(globals).flatMap(global -> LongStream.of(global, ~global)).toArray();
  }

  private static void refused(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }
}
