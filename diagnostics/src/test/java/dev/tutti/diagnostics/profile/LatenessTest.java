package dev.tutti.diagnostics.profile;

import static dev.tutti.diagnostics.profile.RankProfile.Samples.ABSENT;
import static dev.tutti.diagnostics.profile.RankProfile.Samples.COMPUTING;
import static dev.tutti.diagnostics.profile.RankProfile.Samples.IN_TUTTI;
import static dev.tutti.diagnostics.profile.RankProfile.Samples.WAITING_FOR_ANY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.diagnostics.profile.RankProfile.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LatenessTest {
  private static double[] atOneInstant(int... states) {
    return Lateness.nanosByCulprit(
        IntStream.of(states).mapToObj(state -> new Samples(5, 10, new int[] {state})).toList());
  }

  @Test
  void theRankThatComputesAtTheEndOfAChainIsLate() {
    assertThat(atOneInstant(1, 2, COMPUTING, 1, COMPUTING)).containsExactly(0, 0, 30, 0, 0);
    assertThat(atOneInstant(WAITING_FOR_ANY, COMPUTING, COMPUTING, 0))
        .containsExactly(0, 10, 10, 0);
  }

  @Test
  void nobodyIsLateInACircleOrDuringATransfer() {
    assertThat(atOneInstant(1, 0, 0, 4, IN_TUTTI, 6, ABSENT, COMPUTING)).containsOnly(0);
  }

  /** Rank 0 waits for rank 1 in the first quarter of each period, and for rank 2 in the second. */
  @Property(tries = 20, seed = "12")
  void samplesOfAnyLengthOfRunAgreeAcrossClocks(
      @ForAll @IntRange(min = 2000, max = 40_000) int periods, @ForAll int skew) {
    long quarter = 250_007;
    List<Samples> ranks = new ArrayList<>();
    for (int rank = 0; rank < 3; rank++) {
      long offset = 1_800_000_000_000_000_000L + (long) skew * rank;
      long origin = 1_900_000_000_000_000_000L - offset;
      // The last rank starts far sooner, and so has other steps.
      Sampler sampler = new Sampler(origin - (rank == 2 ? 4 * quarter * periods : 0), offset);
      sampler.record(origin, IN_TUTTI);
      for (long phase = 0; phase < 4L * periods; phase++) {
        int late = (int) (phase % 4) + 1;
        sampler.record(
            origin + (phase + 1) * quarter,
            late > 2 || rank == late ? COMPUTING : rank == 0 ? late : IN_TUTTI);
      }
      ranks.add(sampler.samples(origin + 4 * quarter * periods));
      assertThat(ranks.getLast().states().length).isBetween(1000, 4096);
    }
    double[] nanos = Lateness.nanosByCulprit(ranks);
    assertThat(nanos[0]).isZero();
    assertThat(nanos[1] / (double) (quarter * periods)).isBetween(0.85, 1.15);
    assertThat(nanos[2] / (double) (quarter * periods)).isBetween(0.85, 1.15);
  }

  @Test
  void madeUpNamesDoNotGrowTheTableForEver() {
    Map<String, Tally> table = new HashMap<>();
    IntStream.range(0, 10_000).forEach(step -> Tally.in(table, "step " + step).count++);
    assertThat(table).hasSizeLessThan(600);
    assertThat(table.values().stream().mapToLong(tally -> tally.count).sum()).isEqualTo(10_000);
  }
}
