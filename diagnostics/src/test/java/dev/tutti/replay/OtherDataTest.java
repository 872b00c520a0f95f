package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.diagnostics.replay.Replayer;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.simulator.Simulator;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When asked to, a replay goes on past sent data that differs, and says so. */
class OtherDataTest {
  private final Journals journal = new Journals();

  OtherDataTest() {
    journal.record(Simulator.of(2), 2, sending("then", 0));
  }

  @AfterEach
  void remove() throws IOException {
    journal.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"THEN", "a longer text", ""})
  void theAnswersAreTheRecordedOnes(String text) {
    Replayer replayer = Journals.replayer(journal.folder, 1, /* allowsOtherData= */ true);
    assertThat(sending(text, 0).run(() -> replayer.open().world())).containsExactly("then", "then");
    assertThat(replayer.finish()).isEmpty();
    assertThat(replayer.otherData().orElseThrow()).contains("times; the first is in call 2, where");
  }

  @ParameterizedTest
  @ValueSource(strings = {"THEN", "a longer text"})
  void otherwiseTheStopNamesTheOption(String text) {
    assertThatThrownBy(() -> Journals.replay(journal.folder, 1, sending(text, 0)))
        .hasMessageContainingAll("at call 2", "--allow-other-data");
  }

  @Test
  void anotherCallStillStopsItAndTheReportHasBoth() {
    Replayer replayer = Journals.replayer(journal.folder, 1, /* allowsOtherData= */ true);
    assertThatThrownBy(() -> sending("now", 1).run(() -> replayer.open().world()))
        .hasMessageContainingAll(
            "now:      send(int[1], to NO_RANK, tag 1)", "before that, the data sent differed");
    assertThat(replayer.finish()).isPresent();
  }

  private static Journals.Main<List<String>> sending(String text, int lastTag) {
    return open -> {
      try (Communicator comm = open.get()) {
        if (comm.rank() == 1) {
          comm.sendValue(text, Codec.STRING, 0, 0);
        } else {
          var _ = comm.receiveValue(Codec.STRING, 1, 0);
        }
        var _ = comm.broadcastString(text, 1);
        var _ = comm.gatherStrings(text, 1);
        Halo.faces(Grid.of(comm, 2), new long[] {1}, 1)
            .exchange(Span.of(new int[] {0, text.hashCode(), 0}));
        comm.send(Span.of(new int[1]), Communicator.NO_RANK, lastTag);
        return comm.allgatherStrings(text);
      }
    };
  }
}
