package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These calls' records are part of the journal format. Change the code, never the files. */
class MessageFixtureTest {
  private static final Path STORED = Path.of("src/test/resources/journals/v2-messages");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aRankReplaysAsItRan(int rank) {
    int previous = Math.floorMod(rank - 1, MessageTour.RANKS);
    assertThat(Journals.replay(STORED, rank, MessageTour::run))
        .containsExactly(
            "a%d from %<d, tag 1".formatted(previous),
            "b%d from %<d, tag 2".formatted(previous),
            "int " + previous,
            "sum 3",
            "long " + previous);
  }
}
