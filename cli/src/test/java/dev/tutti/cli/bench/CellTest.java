package dev.tutti.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CellTest {
  private static final int LENGTH = 30;

  @ParameterizedTest
  @EnumSource
  void acceptsWhatTheCallsDeliver(TimedCall operation) {
    for (int ranks : List.of(2, 3, 4)) {
      for (boolean rewritten : List.of(false, true)) {
        assertThat(verdicts(ranks, operation, rewritten, cell -> cell.time(5))).containsOnly(true);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BARRIER")
  void refusesTheResultsOfTheWarmUpAndOfAnEarlierInput(TimedCall operation) {
    assertThat(verdicts(2, operation, false, Cell::reset)).contains(false);
    assertThat(verdicts(2, operation, true, cell -> cell.input.advance())).contains(false);
  }

  @Test
  void theMedleyBreaksNoRuleOfTheSimulator() {
    List<Boolean> played =
        Simulator.run(
            2,
            comm -> {
              new JitWarmup(comm, Arena.ofAuto()).playOnce();
              return true;
            });
    assertThat(played).hasSize(2);
  }

  /** Whether each rank accepts its results, after two calls and then the given step. */
  private static List<Boolean> verdicts(
      int ranks, TimedCall operation, boolean rewritten, Consumer<Cell> step) {
    return Simulator.run(
        ranks,
        comm -> {
          Cell.Buffers buffers = new Cell.Buffers(comm, room(comm), room(comm), rewritten);
          Cell cell = Cell.of(operation, LENGTH, buffers);
          cell.reset();
          cell.time(2);
          step.accept(cell);
          try {
            cell.verify("it");
            return true;
          } catch (IllegalStateException e) {
            assertThat(e).hasMessageStartingWith("it gave ");
            return false;
          }
        });
  }

  private static Span room(Communicator comm) {
    return Span.zeros(ElementType.DOUBLE, Cell.room(LENGTH, comm.size()));
  }
}
