package dev.tutti.launcher.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankJvmTest {
  @ParameterizedTest
  @CsvSource({"2, 2, 2, 1", "64, 16, 2, 1", "2, 16, 4, 8", "3, 128, 12, 42"})
  void threadsFollowARanksShareOfTheCores(int ranks, int cores, int compilers, int collectors) {
    assertThat(RankJvm.threadOptions(ranks, cores, List.of("-Xmx1g"), Map.of()))
        .containsExactly("-XX:CICompilerCount=" + compilers, "-XX:ParallelGCThreads=" + collectors);
  }

  @Test
  void aLoneRankAndAUsersOwnChoiceAreLeftAlone() {
    assertThat(RankJvm.threadOptions(1, 16, List.of(), Map.of())).isEmpty();
    assertThat(RankJvm.threadOptions(4, 16, List.of("-XX:ConcGCThreads=8"), Map.of())).isEmpty();
    Map<String, String> environment = Map.of("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=2");
    assertThat(RankJvm.threadOptions(4, 16, List.of(), environment)).isEmpty();
  }
}
