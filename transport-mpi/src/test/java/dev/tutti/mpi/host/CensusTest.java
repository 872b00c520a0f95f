package dev.tutti.mpi.host;

import static dev.tutti.mpi.host.Census.NO_NEIGHBOURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CensusTest {
  private static final Cores PLENTY = new Cores(1, 64, 64);

  @Test
  void aProblemTakesTheRingsFromOneHostOnly() {
    Census census = census(4, rank -> new Census.Entry(rank % 2, rank % 2, rank == 3, PLENTY));
    assertThat(IntStream.range(0, 4).filter(census::hasRings)).containsExactly(0, 2);
    assertThat(census.hinderedRanks()).containsExactly(3);
    assertThat(census.placement.ranksOn(1)).containsExactly(1, 3);
  }

  @Test
  void withoutFilesTheNameTellsTheHost() {
    Census census = census(3, rank -> new Census.Entry(-rank / 2, NO_NEIGHBOURS, true, PLENTY));
    assertThat(census.placement.ranksOn(0)).containsExactly(0, 1);
    assertThat(census.hasRings(0)).isFalse();
    assertThat(census.hinderedRanks()).as("rank 2 has nobody to share with").containsExactly(0, 1);
  }

  @ParameterizedTest
  @CsvSource({
    // Ranks for each set of cores, cores in it, cores granted to a container, ranks in that.
    "1, 1, 1, 8, false",
    "8, 8, 8, 8, false",
    "8, 4, 4, 8, true",
    "8, 64, 4, 8, true",
    "8, 64, 4, 4, false",
    "8, 4, 4, 2, true"
  })
  void ranksAreCrowdedIfMoreWantTheSameCoresThanThereAre(
      int ranksPerSet, int inSet, int granted, int ranksPerHost, boolean isCrowded) {
    Census census =
        census(
            8,
            rank ->
                new Census.Entry(
                    0, rank / ranksPerHost, false, new Cores(rank / ranksPerSet, inSet, granted)));
    assertThat(census.isAnyCrowded()).isEqualTo(isCrowded);
  }

  private static Census census(int ranks, IntFunction<Census.Entry> entries) {
    return new Census(IntStream.range(0, ranks).mapToObj(entries).toList());
  }
}
