package dev.tutti.shm;

import static dev.tutti.shm.Run.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.shm.programs.Leaver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"shm", "chronicle"})
class LeavingRankTest {
  @Parameter String transport;

  @ParameterizedTest
  @ValueSource(strings = {"exit", "halt"})
  void exitingWithStatusZeroInsideASessionFailsTheJob(String way) {
    assertThat(firstErrorLine(way, 1))
        .endsWith("rank 1 exited with status 0 before it had closed its communicator");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no signals")
  void aKilledRankIsNamed() {
    assertThat(firstErrorLine("killed", 1)).contains("rank 1 was killed", "KILL");
  }

  @Test
  void abortGivesTheJobItsStatus() {
    assertThat(firstErrorLine("abort", 7)).endsWith("rank 1 aborted with status 7: enough");
  }

  @ParameterizedTest
  @ValueSource(strings = {"absent", "finished"})
  void waitingForARankThatWillNeverSendIsAnError(String way) {
    assertThat(firstErrorLine(way, 1)).contains("rank 0 failed", "rank 1", "finished");
  }

  private String firstErrorLine(String way, int status) {
    Run run = Run.of(job(2, transport, Leaver.class, way));
    assertThat(run.status()).as(run.err()).isEqualTo(status);
    return run.err().lines().findFirst().orElseThrow();
  }
}
