package dev.tutti.properties.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Codec;
import dev.tutti.RankBody;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.Simulator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/**
 * What the scenarios cannot show of a reduction of values: many ranks, its cost and its failures.
 */
class ValueReductionTest {
  @Test
  void theTreeIsRightAtEveryRankCount() {
    for (int ranks = 1; ranks <= 18; ranks++) {
      Simulator.of(ranks).seed(ranks).run(ValueScenarios::valuesFoldOverTheTree);
    }
  }

  @Test
  void aRankDecodesOnlyItsOwnValueItsChildrenAndTheResult() {
    List<Integer> decoded =
        Simulator.run(
            64,
            comm -> {
              int[] reads = {0};
              Codec<Integer> counting =
                  Codec.of(
                      (value, out) -> out.writeInt(value),
                      in -> {
                        reads[0]++;
                        return in.readInt();
                      });
              assertThat(comm.allreduceValues(1, counting, Integer::sum)).isEqualTo(64);
              return reads[0];
            });
    assertThat(decoded).allMatch(reads -> reads <= 1 + 6 + 1);
  }

  @Test
  void theCheckerFindsNothingInCorrectPrograms() {
    for (RankBody body :
        List.<RankBody>of(
            ValueScenarios::valuesFoldOverTheTree,
            ValueScenarios::valuesAreScatteredAndExchanged,
            ValueScenarios::aFoldMeetsNoMessageOfTheProgram)) {
      Checker.of(3).schedules(20).check(body).assertClean();
    }
  }

  @Test
  void ranksThatDisagreeOnTheRootAreFound() {
    assertFails(
        comm -> comm.reduceValues("", Codec.STRING, String::concat, comm.rank() / 3),
        "collective mismatch",
        "root 0",
        "root 1");
  }

  @Test
  void aFailingFunctionEndsTheJobAndNamesItsOperands() {
    BinaryOperator<Integer> dividing = (left, right) -> left / (right - 3);
    assertFails(
        comm -> comm.allreduceValues(comm.rank(), Codec.of(int.class), dividing),
        "allreduceValues on rank 2",
        "ranks 2..2 and 3..3, the function threw java.lang.ArithmeticException");
    assertFails(
        comm -> comm.allreduceValues("a", Codec.STRING, (a, b) -> a.equals("a") ? a + b : null),
        "allreduceValues on rank 0",
        "ranks 0..1 and 2..3, the function returned null");
  }

  private static void assertFails(RankBody body, String... words) {
    assertThatThrownBy(() -> Simulator.of(4).run(body))
        .isInstanceOf(SimulationFailure.class)
        .hasMessageContainingAll(words);
  }
}
