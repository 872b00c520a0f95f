package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ready codecs' bytes are part of the journal format. Change the code, never the files. */
class ValueFixtureTest {
  private static final Path STORED = Path.of("src/test/resources/journals/v2-values");

  @Test
  void aNewRecordAndTheStoredOneReplayAsTheJobRuns() throws IOException {
    try (Journals journal = new Journals()) {
      List<List<String>> seen =
          journal.record(Simulator.of(ValueTour.RANKS).seed(1), ValueTour.RANKS, ValueTour::run);
      assertThat(seen.getLast())
          .startsWith("12.0 {a=PT12S, b=PT0S}", "2.0 {a=PT2S, b=PT0S}")
          .endsWith("((r0 r1) r2)", "((r0 r1) r2)");
      for (int rank = 0; rank < ValueTour.RANKS; rank++) {
        assertThat(Journals.replay(journal.folder, rank, ValueTour::run)).isEqualTo(seen.get(rank));
        assertThat(Journals.replay(STORED, rank, ValueTour::run)).isEqualTo(seen.get(rank));
      }
    }
  }
}
