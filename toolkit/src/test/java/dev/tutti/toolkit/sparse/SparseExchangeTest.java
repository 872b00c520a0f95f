package dev.tutti.toolkit.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.support.Runs;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SparseExchangeTest {
  private static final int ROUNDS = 4;

  /** What a rank sends in a round: none, some or all ranks get a span, which may be empty. */
  private static Map<Integer, String> outgoing(long seed, int rank, int ranks, int round) {
    Random random = new Random(Objects.hash(seed, rank * 7919, round * 104729));
    Map<Integer, String> texts = new HashMap<>();
    random
        .ints(random.nextInt(5), 0, ranks)
        .forEach(to -> texts.put(to, (rank + ">" + to + "@" + round).repeat(to * rank % 3 * 3000)));
    return texts;
  }

  private static List<Map<Integer, String>> rounds(Communicator comm, long seed) {
    List<Map<Integer, String>> received = new ArrayList<>();
    try (SparseExchange sparse = SparseExchange.open(comm)) {
      for (int round = 0; round < ROUNDS; round++) {
        Map<Integer, String> texts = outgoing(seed, comm.rank(), comm.size(), round);
        if (round % 2 == 0) {
          received.add(sparse.exchangeValues(texts, Codec.STRING));
        } else {
          Map<Integer, Span> spans = new HashMap<>();
          texts.forEach((to, text) -> spans.put(to, Span.of(text.toCharArray())));
          Map<Integer, String> got = new TreeMap<>();
          sparse
              .exchange(spans)
              .forEach((from, span) -> got.put(from, new String(span.toCharArray())));
          received.add(got);
        }
      }
    }
    return received;
  }

  @Property(tries = 60, seed = "1")
  void everyRoundGivesWhatWasSentInIt(
      @ForAll @IntRange(min = 1, max = 9) int ranks, @ForAll long seed) {
    List<List<Map<Integer, String>>> all =
        Simulator.of(ranks).seed(seed).runWithResults(comm -> rounds(comm, seed));
    for (int rank = 0; rank < ranks; rank++) {
      for (int round = 0; round < ROUNDS; round++) {
        Map<Integer, String> expected = new HashMap<>();
        for (int from = 0; from < ranks; from++) {
          String text = outgoing(seed, from, ranks, round).get(rank);
          if (text != null) {
            expected.put(from, text);
          }
        }
        assertThat(all.get(rank).get(round)).isEqualTo(expected);
      }
    }
  }

  @Test
  void noScheduleMixesRounds() {
    Runs.assertCleanSearch(3, comm -> rounds(comm, 5));
  }

  @Test
  void aBadDestinationSendsNothing() {
    Simulator.run(
        2,
        comm -> {
          try (SparseExchange sparse = SparseExchange.open(comm)) {
            assertThatThrownBy(() -> sparse.exchangeValues(Map.of(0, "a", 2, "b"), Codec.STRING))
                .hasMessage(
                    "SparseExchange.exchangeValues on rank %d: the destination 2 is outside 0..1",
                    comm.rank());
            assertThat(sparse.exchange(Map.of())).isEmpty();
          }
        });
  }

  /**
   * Both costs are counted and not timed. Their growth would be 100-fold with a count for each
   * rank.
   */
  @Test
  @Tag("extended")
  void tenThousandRanksCostEachLittleMoreThanAHundred() {
    double[] few = costOfARound(100);
    double[] many = costOfARound(10_000);
    assertThat(many[0] / few[0]).as("virtual time").isLessThan(3);
    assertThat(many[1] / few[1]).as("bytes allocated by a rank").isLessThan(3);
  }

  private static double[] costOfARound(int ranks) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    Duration time =
        Simulator.of(ranks)
            .predict(comm -> {
              try (SparseExchange sparse = SparseExchange.open(comm)) {
                Map<Integer, Span> one = Map.of((comm.rank() + 37) % ranks, Span.of(new int[1]));
                assertThat(sparse.exchange(one).keySet())
                    .containsExactly((comm.rank() + ranks - 37) % ranks);
              }
            });
    return new double[] {
      (double) time.toNanos(), (double) (threads.getTotalThreadAllocatedBytes() - before) / ranks
    };
  }
}
