package dev.tutti.shm;

import static dev.tutti.shm.Run.job;
import static dev.tutti.shm.Run.linesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.shm.programs.AllToAll;
import dev.tutti.shm.programs.Allocation;
import dev.tutti.shm.programs.EverySize;
import dev.tutti.shm.programs.LastWords;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("extended")
class TrafficBetweenProcessesTest {
  @ParameterizedTest
  @CsvSource({
    "shm, 32m, Tutti",
    "shm, 12k, Tutti",
    "chronicle, 32m, Chronicle Software",
    "chronicle, 276k, Chronicle Software"
  })
  void everySizeCrossesTheLargestAndSmallestChannels(String name, String budget, String vendor) {
    List<String> options = List.of("-Dtutti.shm.budget=" + budget);
    assertThat(linesOf(job(2, name, EverySize.class).withJvmOptions(options)))
        .singleElement()
        .asString()
        .matches("TransportInfo.name=" + name + ", vendor=" + vendor + ", version=\\d+\\.\\d.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it measures with du")
  void eightRanksMoveSevenTimesTheBudgetWithinIt(String transport) {
    int budgetKib = 32 * 1024;
    JobSpec job = job(8, transport, AllToAll.class, "65536", "8", "measure");
    List<String> options =
        List.of("-Dtutti.shm.budget=32m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn8m");
    assertThat(linesOf(job.withJvmOptions(options)))
        .map(line -> Integer.parseInt(line.split("\\s", 2)[0]))
        .hasSize(8)
        .allMatch(usedKib -> usedKib <= budgetKib)
        .anyMatch(usedKib -> usedKib > budgetKib / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle"})
  void aMessageOutlivesItsSender(String transport) {
    assertThat(linesOf(job(2, transport, LastWords.class))).containsExactly("farewell");
  }

  @Test
  void shmAllocatesNothingPerMessage() {
    assertThat(linesOf(job(2, "shm", Allocation.class)))
        .containsExactly("8 B: 0", "1000 B: 0", "40000 B: 0");
  }
}
