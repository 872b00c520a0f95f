package dev.tutti.testing.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

/** A failure reads the same from the simulator as from a process. */
class FailureReportTest {
  private static final String RANK_ONE = "rank 1 of 2 ranks on (sim|shm): ";

  @AfterEach
  void noProcessIsLeft() {
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void anAssertionKeepsItsValuesAndStackAndGainsItsRank() {
    assertThat(onBothTransports("assertion"))
        .allSatisfy(thrown -> {
          assertThat(thrown).hasMessageMatching(RANK_ONE + "größe ==> expected: <0> but was: <1>");
          AssertionFailedError error = (AssertionFailedError) thrown;
          assertThat(error.getExpected().getStringRepresentation()).isEqualTo("0");
          assertThat(error.getActual().getStringRepresentation()).isEqualTo("1");
          assertThat(frameOfFixture(thrown)).matches(".*Faulty.assertion\\(Faulty.java:\\d+\\)");
        });
  }

  @Test
  void anExceptionStaysAnErrorWithItsCauses() {
    List<Throwable> both = onBothTransports("exception");

    assertThat(both)
        .allSatisfy(thrown -> {
          assertThat(thrown)
              .isNotInstanceOf(AssertionError.class)
              .hasMessageMatching(RANK_ONE + "dev.tutti.*Unserialisable: no input");
          assertThat(thrown.getStackTrace()[0].getMethodName()).isEqualTo("exception");
          assertThat(thrown.getCause()).hasToString("java.io.IOException: disk");
          assertThat(thrown.getSuppressed()[0].toString()).endsWith("x".repeat(100_000));
        });
    assertThat(frameOfFixture(both.get(1))).isEqualTo(frameOfFixture(both.get(0)));
  }

  @Test
  void anAssumptionSkips() {
    assertThat(Outcome.of(Faulty.class, "assumption"))
        .hasSize(2)
        .allSatisfy(outcome -> {
          assertThat(outcome.status()).isEqualTo(ABORTED);
          assertThat(outcome.thrown())
              .hasMessageMatching(RANK_ONE + "Assumption failed: needs a GPU");
        });
  }

  @Test
  void processesCompareTheirCallsAsTheSimulatorDoes() {
    assertThat(onBothTransports("mismatch"))
        .allSatisfy(thrown -> assertThat(thrown).hasMessageContainingAll("SUM", "MAX"));
  }

  @Test
  void anAbortGivesItsReason() {
    assertThat(onBothTransports("abort"))
        .allSatisfy(thrown ->
            assertThat(thrown).hasMessageContaining("rank 0 aborted with status 7: no input"));
  }

  @Test
  void aDeadlockIsExplained() {
    assertThat(Outcome.of(Faulty.class, "deadlock").getFirst().thrown())
        .hasMessageContainingAll(
            "2 ranks on sim: deadlock", "rank 0 waits for rank 1", "Faulty.java");
  }

  @Test
  void aHangTimesOutAndSaysWhere() {
    List<Throwable> both = onBothTransports("hang");

    assertThat(both)
        .allSatisfy(thrown ->
            assertThat(thrown)
                .isInstanceOf(TimeoutException.class)
                .hasMessageContainingAll("timeoutSeconds = 1", "Faulty.hang("));
    assertThat(both.get(1)).hasMessageContainingAll("rank 0 is", "rank 1 is");
  }

  @Test
  void junitsOwnTimeoutEndsTheProcessesToo() {
    assertThat(Outcome.of(Faulty.class, "hangUnderJunitsTimeout").getFirst().thrown())
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining("timed out after 2 seconds");
  }

  private static List<Throwable> onBothTransports(String method) {
    List<Outcome> outcomes = Outcome.of(Faulty.class, method);
    assertThat(outcomes).hasSize(2).allMatch(outcome -> outcome.thrown() != null);
    return outcomes.stream().map(Outcome::thrown).toList();
  }

  private static String frameOfFixture(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .filter(frame -> frame.getClassName().equals(Faulty.class.getName()))
        .findFirst()
        .orElseThrow()
        .toString();
  }
}
