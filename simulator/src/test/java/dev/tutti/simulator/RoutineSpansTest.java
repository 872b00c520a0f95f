package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.index.IndexMap;
import dev.tutti.simulator.Finding.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The spans of halos and index maps are watched as those of messages are. */
class RoutineSpansTest {
  /** Does something to a ring's six cells, of which the ends are halo, while they are exchanged. */
  private static Optional<Kind> duringExchange(
      int ranks, BiConsumer<Communicator, int[]> meddling) {
    return Checker.of(ranks)
        .check(comm -> {
          int[] cells = {0, 1, 2, 3, 4, 0};
          Halo halo =
              Halo.faces(Grid.of(comm, Topology.automatic(1).periodic(0)), new long[] {4}, 1);
          Request exchange = halo.exchangeAsync(Span.of(cells));
          meddling.accept(comm, cells);
          exchange.await();
          assertThat(List.of(cells[0], cells[5])).containsExactly(4, 1);
        })
        .finding()
        .map(Finding::kind);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aHaloOwnsWhatItSendsAndFillsAndNothingElse(int ranks) {
    assertThat(duringExchange(ranks, (_, cells) -> cells[2] = cells[1] + cells[4])).isEmpty();
    assertThat(
            duringExchange(ranks, (comm, _) -> IntStream.range(0, 40).forEach(_ -> comm.barrier())))
        .isEmpty();
    assertThat(duringExchange(ranks, (_, cells) -> cells[4]++))
        .contains(Kind.SPAN_CHANGED_WHILE_PENDING);
    assertThat(duringExchange(ranks, (_, cells) -> cells[0] = 4))
        .contains(Kind.SPAN_CHANGED_WHILE_PENDING);
    assertThat(
            duringExchange(ranks, (comm, cells) -> comm.broadcast(Span.of(cells).slice(5, 1), 0)))
        .contains(Kind.OVERLAPPING_SPANS);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aHaloThatIsReadTooSoonHoldsPoisonEvenIfItsDataHasCome(int ranks) {
    assertThat(
            duringExchange(
                ranks,
                (comm, cells) -> {
                  comm.barrier();
                  assertThat(cells[0]).isIn(0, 4);
                }))
        .contains(Kind.EXCEPTION);
  }

  @ParameterizedTest
  @CsvSource({"0,", "1, SPAN_CHANGED_WHILE_PENDING", "2, SPAN_CHANGED_WHILE_PENDING"})
  void aMapOwnsBothSpansAndStillAddsToTheOldValues(int changed, Kind expected) {
    Verdict verdict =
        Checker.of(2)
            .check(comm -> {
              IndexMap map = IndexMap.of(comm, 1, Span.of(new int[] {0}), Span.of(new int[] {0}));
              int[][] arrays = {{0}, {5}, {100}};
              Request request = map.accumulateAsync(Span.of(arrays[1]), Span.of(arrays[2]), Op.SUM);
              arrays[changed][0]++;
              request.await();
              assertThat(arrays[2]).containsExactly(comm.isRoot() ? 110 : 100);
            });
    assertThat(verdict.finding().map(Finding::kind).orElse(null)).isEqualTo(expected);
  }

  @Test
  void freeingUnderAHaloHasItsOwnTitle() {
    Verdict verdict =
        Checker.of(2)
            .check(comm -> {
              Span field = comm.allocateDoubles(3);
              Halo.faces(Grid.of(comm, 2), new long[] {1}, 1).exchangeAsync(field);
              comm.free(field);
            });
    assertThat(verdict.finding().orElseThrow().kind()).isEqualTo(Kind.MEMORY_FREED_WHILE_PENDING);
  }
}
