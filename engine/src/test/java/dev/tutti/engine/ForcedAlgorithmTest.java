package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The setting {@code tutti.algorithm} takes the names of algorithms. */
class ForcedAlgorithmTest {
  private static final int RANKS = 8;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "auto | 3",
        "star-allreduce | 1",
        "large | 14",
        "' Large, STAR_ALLREDUCE' | 1",
        "pairwise-allreduce | 14",
        "star-barrier | 3",
        "shared-allreduce | 3"
      })
  void aNamedAlgorithmRunsWhereItCan(String setting, int messagesFromTheLastRank) {
    Network network = new Network(RANKS, Map.of("tutti.algorithm", setting));
    network.complete(comm -> comm.allreduceAsync(Span.of(new int[RANKS]), Op.SUM));
    assertThat(network.ports.getLast().messagesSent).isEqualTo(messagesFromTheLastRank);
  }

  @Test
  void aMisspeltNameGetsASuggestion() {
    assertThatThrownBy(() -> EngineSettings.of(Map.of("tutti.algorithm", "star-alreduce")))
        .hasMessageContaining("did you mean 'star-allreduce'");
  }
}
