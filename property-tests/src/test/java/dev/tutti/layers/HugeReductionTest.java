package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.huge.HugeReduction;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.memory.OpaqueSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HugeReductionTest {
  enum Folding {
    SUM(Op.SUM),
    MAX(Op.MAX),
    DIFFERENCE(Op.ofDoubles("difference", (a, b) -> a - b)),
    COMPOSITION(
        Op.of(
            "composition",
            ElementType.DOUBLE,
            2,
            (left, right, result) -> {
              result.setDouble(0, left.getDouble(0) * right.getDouble(0));
              result.setDouble(1, left.getDouble(0) * right.getDouble(1) + left.getDouble(1));
            }));

    @SuppressWarnings("ImmutableEnumChecker") // An op is immutable.
    final Op op;

    Folding(Op op) {
      this.op = op;
    }

    double[] fold(int length, long seed, int lo, int hi) {
      if (hi - lo == 1) {
        return new Random(seed + lo).doubles(length, -1, 1).toArray();
      }
      int middle = lo + Integer.highestOneBit(hi - lo - 1);
      double[] a = fold(length, seed, lo, middle);
      double[] b = fold(length, seed, middle, hi);
      double[] result = new double[length];
      for (int i = 0; i < length; i++) {
        result[i] =
            switch (this) {
              case SUM -> a[i] + b[i];
              case MAX -> Math.max(a[i], b[i]);
              case DIFFERENCE -> a[i] - b[i];
              case COMPOSITION -> i % 2 == 0 ? a[i] * b[i] : a[i - 1] * b[i] + a[i];
            };
      }
      return result;
    }
  }

  @Property(tries = 200)
  void theResultDoesNotDependOnTheChunkSize(
      @ForAll @IntRange(min = 1, max = 7) int ranks,
      @ForAll @IntRange(max = 30) int items,
      @ForAll @IntRange(max = 100) int spareBytes,
      @ForAll Folding folding,
      @ForAll long seed) {
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          check(comm, folding, items, spareBytes, seed);
        });
  }

  @Test
  void scratchMemoryIsBoundedByTheChunk() {
    Simulator.run(
        5,
        comm -> {
          OpaqueSpace space = new OpaqueSpace();
          Span data = space.allocate(ElementType.LONG, 20_000);
          HugeReduction.inChunksOf(1024).allreduce(comm, data, Op.SUM);
          HugeReduction.inChunksOf(1024).reduce(comm, data, Op.SUM, 3);
          assertThat(space.peakScratchBytes()).isBetween(1L, 4 * 1024L);
        });
  }

  static void check(Communicator comm, Folding folding, int items, int spareBytes, long seed) {
    int width = folding.op.width();
    int length = items * width;
    int root = Math.floorMod(seed, comm.size());
    double[] input = folding.fold(length, seed, comm.rank(), comm.rank() + 1);
    double[] expected = folding.fold(length, seed, 0, comm.size());
    List<Long> reports = new ArrayList<>();
    HugeReduction huge = HugeReduction.inChunksOf(8L * width + spareBytes);

    Span data = Storage.pick(seed, comm.rank()).copyOf(Span.of(input));
    huge.reduce(comm, data, folding.op, root);
    assertThat(data.toDoubleArray()).isEqualTo(comm.rank() == root ? expected : input);

    Span.of(input).copyTo(data);
    huge.reportingTo((done, total) -> reports.add(total - done)).allreduce(comm, data, folding.op);
    assertThat(data.toDoubleArray()).isEqualTo(expected);
    long step = (1L + spareBytes / (8 * width)) * width;
    List<Long> left =
        LongStream.iterate(length - step, rest -> rest > 0, rest -> rest - step).boxed().toList();
    assertThat(reports).endsWith(0L);
    assertThat(reports.subList(0, reports.size() - 1)).isEqualTo(left);
  }
}
