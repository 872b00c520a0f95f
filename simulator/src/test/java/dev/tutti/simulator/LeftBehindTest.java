package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the memory and the messages that a run leaves behind. */
class LeftBehindTest {
  private final List<Span> allocated = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"deadlock", "throw", "abort", "pending"})
  void aFailedRunFreesWhatItAllocated(String ending) {
    assertThatThrownBy(() ->
            Simulator.run(
                2,
                comm -> {
                  allocated.add(comm.allocateBytes(100));
                  allocated.add(Tutti.open().allocateBytes(100));
                  comm.barrier();
                  switch (ending) {
                    case "deadlock" -> comm.receive(Span.of(new int[1]), 1 - comm.rank(), 0);
                    case "throw" -> throw new IllegalStateException();
                    case "abort" -> comm.abort(3, "no mesh");
                    default -> comm.broadcastAsync(allocated.getFirst(), comm.rank());
                  }
                }))
        .isInstanceOf(SimulationFailure.class);
    assertThat(allocated).hasSize(4).noneMatch(span -> span.memory().isAccessible());
  }

  @Test
  void soDoesAFailedRunWithNoLauncher() {
    assertThatThrownBy(() ->
            Tutti.run(comm -> {
              allocated.add(comm.allocateBytes(100));
              throw new IllegalStateException();
            }))
        .isInstanceOf(TuttiException.class);
    assertThat(allocated.getFirst().memory().isAccessible()).isFalse();
  }

  @Test
  void theCheckerReportsAMessageThatWasDropped() {
    Verdict verdict =
        Checker.of(2)
            .check(comm -> {
              try (Communicator twin = comm.duplicate()) {
                if (comm.isRoot()) {
                  twin.send(Span.of(new int[1]), 1, 4);
                }
              }
              comm.barrier();
            });
    assertThat(verdict.finding().orElseThrow().kind())
        .isEqualTo(Finding.Kind.MESSAGE_NEVER_RECEIVED);
  }
}
