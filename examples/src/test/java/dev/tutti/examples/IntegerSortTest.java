package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.examples.IntegerSort.Result;
import dev.tutti.examples.SortProblem.Probe;
import dev.tutti.simulator.Simulator;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegerSortTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7, 33})
  void anyRankCountGivesThePublishedOrdersAndTheDigestOfASequentialSort(int ranks) {
    int[] keys = new KeyShare(SortProblem.S, 0, 1).keys();
    for (int round = 1; round <= 10; round++) {
      keys[round] = round;
      keys[round + 10] = SortProblem.S.keyBound() - round;
    }
    Arrays.sort(keys);
    long digest = digestOf(keys);

    assertThat(run(ranks, SortProblem.S))
        .hasSize(ranks)
        .allMatch(result -> result.verified() && result.digest() == digest);
  }

  @Test
  void theLargerClassesVerify() {
    assertThat(run(3, SortProblem.W)).allMatch(Result::verified);
    assertThat(run(2, SortProblem.A)).allMatch(Result::verified);
  }

  @Test
  void anOrderThatIsWrongFromTheSecondRoundFailsVerification() {
    SortProblem wrong = new SortProblem("S", 1 << 16, 1 << 11, List.of(new Probe(48427, 1, 0)));
    assertThat(run(2, wrong)).noneMatch(Result::verified);
  }

  @Test
  void keysThatCrowdIntoOneBucketAreRankedAgainAfterTheyChange() {
    int[][] keys = {{7, 4000, 7}, {}, {6, 7, 7, 7, 0}};
    int[] asked = {0, 6, 7, 8, 4000, 4095};
    List<int[]> parts =
        Simulator.run(
            3,
            comm -> {
              int[] mine = keys[comm.rank()];
              KeyRanking ranking = new KeyRanking(comm, mine, 4096);
              ranking.update();
              assertThat(ranking.ordersOf(asked)).containsExactly(0, 1, 2, 7, 7, 8);
              Arrays.setAll(mine, i -> 4095 - mine[i]);
              ranking.update();
              assertThat(ranking.ordersOf(asked)).containsExactly(0, 0, 0, 0, 1, 7);
              return ranking.sorted();
            });
    assertThat(parts.stream().flatMapToInt(Arrays::stream))
        .containsExactly(95, 4088, 4088, 4088, 4088, 4088, 4089, 4095);
  }

  @Test
  void disorderIsSeenAcrossARankWithNoKeys() {
    int[][] keys = {{1, 5}, {}, {4, 6}};
    List<Boolean> ascending =
        Simulator.run(3, comm -> new SortedKeys(comm, keys[comm.rank()]).isAscending());
    assertThat(ascending).containsOnly(false);
  }

  @Test
  void theDigestDependsOnTheOrder() {
    assertThat(digestOf(1, 2, 3)).isNotEqualTo(digestOf(1, 3, 2));
  }

  private static long digestOf(int... keys) {
    return Simulator.run(1, comm -> new SortedKeys(comm, keys).digest()).getFirst();
  }

  private static List<Result> run(int ranks, SortProblem problem) {
    return Simulator.run(ranks, comm -> IntegerSort.run(comm, problem));
  }
}
