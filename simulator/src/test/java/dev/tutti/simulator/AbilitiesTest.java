package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A seed picks what the transport can do, which shows in the code that runs and not in the results.
 */
class AbilitiesTest {
  private static final int RANKS = 3;
  private static final double FIRST = 0.1;

  @Test
  void seedsReachEveryWayToSumWithTheSameBits() {
    Set<Double> sums = new HashSet<>();
    Set<String> ways = new HashSet<>();
    for (int seed = 0; seed < 300; seed++) {
      for (int length : new int[] {1, 3000}) {

        Op sum =
            Op.ofDoubles(
                "sum",
                (a, b) -> {
                  if (a == FIRST) {
                    ways.addAll(waysOnTheStack());
                  }
                  return a + b;
                });
        sums.addAll(
            Simulator.of(RANKS)
                .seed(seed)
                .runWithResults(comm -> {
                  Span data = comm.allocateDoubles(length);
                  data.setDouble(0, FIRST * Math.pow(-1e4, comm.rank()));
                  comm.allreduce(data, sum);
                  return data.getDouble(0);
                }));
      }
    }
    assertThat(sums).hasSize(1);
    assertThat(ways).containsExactlyInAnyOrder("StarAllreduce", "SharedAllreduce");
  }

  /** Rank 1's input or output may be private, and then no rank can fold from the others' memory. */
  @ParameterizedTest
  @CsvSource({
    "2, same",
    "3, apart",
    "5, same",
    "6, apart",
    "3, private input",
    "3, private output"
  })
  void everyElementOfALongReductionFollowsTheTreeOnEverySeed(int ranks, String memory) {
    int length = 2 * 1201;
    Op skewed =
        Op.of(
            "skewed",
            ElementType.LONG,
            2,
            (left, right, result) -> {
              result.setLong(0, 31 * left.getLong(0) + right.getLong(1));
              result.setLong(1, left.getLong(1) - 7 * right.getLong(0));
            });
    for (int seed = 0; seed < 16; seed++) {
      Simulator.of(ranks)
          .seed(seed)
          .setting("tutti.chunk", seed < 8 ? "1m" : "2k")
          .run(comm -> {
            long[] mine = new SplittableRandom(comm.rank()).longs(length).toArray();
            Span expected = Span.of(mine.clone());
            comm.allreduce(expected, skewed);

            String own = comm.rank() == 1 ? memory : "";
            Span input =
                own.equals("private input")
                    ? Span.of(new long[length])
                    : comm.allocateLongs(length + 3).slice(3, length);
            Span output =
                memory.equals("same")
                    ? input
                    : own.equals("private output")
                        ? Span.of(new long[length])
                        : comm.allocateLongs(length);
            Span.of(mine).copyTo(input);
            comm.allreduce(input, output, skewed);
            assertThat(output.toLongArray()).isEqualTo(expected.toLongArray());
            assertThat(input.toLongArray())
                .isEqualTo(memory.equals("same") ? expected.toLongArray() : mine);
          });
    }
  }

  /** An algorithm is on the stack of its op only if the fast path has done its steps at once. */
  private static List<String> waysOnTheStack() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames
                .map(frame -> frame.getClassName().replaceAll(".*\\.", ""))
                .filter(Set.of("StarAllreduce", "SharedAllreduce")::contains)
                .toList());
  }

  @Test
  void aSumInSharedMemoryTakesVirtualTimeToo() {
    DoubleSummaryStatistics seconds =
        IntStream.range(0, 12)
            .mapToDouble(seed ->
                Simulator.of(4)
                    .seed(seed)
                    .runWithResults(comm -> {
                      Span data = comm.allocateDoubles(1 << 17);
                      comm.allreduce(data, Op.SUM);
                      comm.barrier();
                      return comm.time();
                    })
                    .getFirst())
            .summaryStatistics();
    assertThat(seconds.getMax()).isLessThan(4 * seconds.getMin());
  }
}
