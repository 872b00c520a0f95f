package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConjugateGradientTest {
  @Test
  void classSGivesThePublishedZetaWithTheSameBitsOnAnyRankCount() {
    double alone = zetas(1, EigenProblem.S, EigenProblem.S.iterations()).getFirst();
    assertThat(EigenProblem.S.isVerifiedBy(alone)).isTrue();
    for (int ranks : new int[] {2, 3, 7}) {
      assertThat(zetas(ranks, EigenProblem.S, EigenProblem.S.iterations()))
          .hasSize(ranks)
          .containsOnly(alone);
    }
  }

  @Test
  void aShortRunDoesNotVerify() {
    assertThat(zetas(2, EigenProblem.S, 3)).noneMatch(EigenProblem.S::isVerifiedBy);
  }

  @Test
  void ranksMayOutnumberRows() {
    EigenProblem tiny = new EigenProblem("tiny", 5, 2, 10, 1, Double.NaN);
    double alone = zetas(1, tiny, 1).getFirst();
    assertThat(alone).isFinite();
    assertThat(zetas(8, tiny, 1)).containsOnly(alone);
  }

  @Test
  void optionsComeInAnyOrderAndForm() {
    assertThat(EigenOptions.parse()).contains(new EigenOptions(EigenProblem.S, 15));
    assertThat(EigenOptions.parse("--iterations=2", "--class", "w"))
        .contains(new EigenOptions(EigenProblem.W, 2));
    assertThat(EigenOptions.parse("--class=B")).contains(new EigenOptions(EigenProblem.B, 75));
    assertThat(EigenOptions.parse("--iterations", "15", "--class", "B"))
        .contains(new EigenOptions(EigenProblem.B, 15));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--class", "--class Z", "--iterations 0", "--iterations S", "S"})
  void badOptionsAreRefused(String line) {
    assertThat(EigenOptions.parse(line.split(" "))).isEmpty();
  }

  private static List<Double> zetas(int ranks, EigenProblem problem, int iterations) {
    return Simulator.of(ranks)
        .seed(ranks - 2L)
        .run(comm -> ConjugateGradient.run(comm, problem, iterations).zeta());
  }
}
