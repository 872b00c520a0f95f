package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  /** Uses every algorithm that the setting selects, and checks each result as it comes. */
  private static void allCollectives(Communicator comm) {
    int size = comm.size();
    int rank = comm.rank();
    int[] ranks = IntStream.range(0, size).toArray();
    int[] sums = IntStream.range(0, size).map(i -> i * size).toArray();
    Span mine = Span.of(new int[] {rank});
    assertThat(comm.broadcastCopy(Span.of(ranks), 1).toIntArray()).isEqualTo(ranks);
    assertThat(comm.allgather(mine).toIntArray()).isEqualTo(ranks);
    comm.gather(mine, 1).ifPresent(all -> assertThat(all.toIntArray()).isEqualTo(ranks));
    assertThat(comm.scatter(Span.of(ranks), 2).toIntArray()).containsExactly(rank);
    assertThat(comm.alltoall(Span.of(ranks)).toIntArray()).containsOnly(rank);
    assertThat(comm.reduceScatter(Span.of(ranks), Op.SUM).toIntArray())
        .containsExactly(rank * size);
    comm.barrier();
    int[] result = new int[size];
    comm.scan(Span.of(ranks), Span.of(result), Op.SUM);
    assertThat(result[size - 1]).isEqualTo((size - 1) * (rank + 1));
    comm.reduce(Span.of(ranks), Span.of(result), Op.SUM, 2);
    assertThat(rank != 2 || result[size - 1] == sums[size - 1]).isTrue();
    comm.allreduce(Span.of(ranks), Span.of(result), Op.SUM);
    assertThat(result).isEqualTo(sums);
  }

  @ParameterizedTest
  @CsvSource({"3, small", "3, large", "5, small", "4, large"})
  void noCrashPointHangsOrGivesAWrongResult(int ranks, String algorithm) {
    for (int victim = 0; victim < ranks; victim++) {
      int steps = 0;
      while (crashes(
          Simulator.of(ranks)
              .seed(steps)
              .setting("tutti.algorithm", algorithm)
              .faults(Faults.NONE.crash(victim, steps)))) {
        steps++;
      }
      assertThat(steps).as("crash points of rank " + victim).isGreaterThan(20);
    }
  }

  @Test
  void noMixOfFaultsHangsOrGivesAWrongResult() {
    long crashed =
        IntStream.range(0, 300)
            .filter(seed ->
                crashes(
                    Simulator.of(3 + seed % 5)
                        .seed(seed)
                        .setting("tutti.algorithm", seed % 2 == 0 ? "small" : "large")
                        .faults(Faults.seeded(seed, 3 + seed % 5))))
            .count();
    assertThat(crashed).isBetween(75L, 225L);
  }

  @Test
  void aHeldLinkAndASlowRankComeLast() {
    assertThat(arrivals(Faults.NONE)).containsExactly(1, 2, 3);
    assertThat(arrivals(Faults.NONE.hold(1, 0, Duration.ofSeconds(1)))).containsExactly(2, 3, 1);
    List<Integer> started = new ArrayList<>();
    Simulator slow = Simulator.of(3).faults(Faults.NONE.slow(0, 10));
    slow.run(comm -> started.add(comm.rank()));
    assertThat(started).containsExactly(1, 2, 0);
    assertThat(slow.predict(comm -> comm.declareCompute(Duration.ofSeconds(1))))
        .isBetween(Duration.ofSeconds(10), Duration.ofMillis(10_001));
  }

  @Test
  void whatASurvivorThrowsIsNotLost() {
    Simulator simulator = Simulator.of(2).faults(Faults.NONE.crash(0, 0));
    SimulationFailure failure =
        catchThrowableOfType(
            SimulationFailure.class,
            () ->
                simulator.run(comm -> {
                  comm.send(Span.of(new int[1]), comm.isRoot() ? 1 : 2, 0);
                }));
    assertThat(failure).hasMessage("rank 0 crashed");
    assertThat(failure.getSuppressed()[0]).hasMessageContaining("destination 2");
    assertThatThrownBy(() -> Simulator.of(2).faults(Faults.NONE.slow(2, 3)))
        .hasMessageContaining("rank 2 is outside 0..1");
  }

  private static boolean crashes(Simulator simulator) {
    try {
      simulator.run(FaultsTest::allCollectives);
      return false;
    } catch (SimulationFailure failure) {
      assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(SimulationFailure.Kind.CRASHED);
      assertThat(failure.getSuppressed()).isEmpty();
      return true;
    }
  }

  private static List<Integer> arrivals(Faults faults) {
    List<Integer> sources = new ArrayList<>();
    Simulator.of(4)
        .faults(faults)
        .run(comm -> {
          if (!comm.isRoot()) {
            comm.send(Span.of(new int[1]), 0, 0);
          }
          while (comm.isRoot() && sources.size() < 3) {
            sources.add(comm.receive(Communicator.ANY_SOURCE, 0).source());
          }
        });
    return sources;
  }
}
