package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code cg} example as users run it. */
@Tag("extended")
class ConjugateGradientJobsTest {
  @TempDir Path jobs;
  @TempDir Path scratch;

  @Test
  void everyTransportAndRankCountPrintsTheSameVerifiedZeta() throws Exception {
    String alone = zeta("1", "sim");
    assertThat(zeta("3", "shm")).isEqualTo(alone);
    assertThat(zeta("2", "chronicle")).isEqualTo(alone);
  }

  private String zeta(String ranks, String transport) throws Exception {
    List<String> line =
        CommandProcess.tutti(jobs, "example", "-n", ranks, "-t", transport, "cg", "--class", "S");
    try (CommandProcess tutti = new CommandProcess(new ProcessBuilder(line), scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out()).contains("verified: yes");
      return tutti.out().lines().filter(text -> text.startsWith("zeta = ")).findAny().orElseThrow();
    }
  }
}
