package dev.tutti.testing.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.TestExecutionResult.Status.FAILED;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;

import dev.tutti.Communicator;
import dev.tutti.Span;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CombinationsTest {
  @Disabled("CombinationsTest runs these")
  static class Fixture {
    @TuttiTest(
        ranks = {1, 3},
        seeds = {0, 5})
    void named(Communicator comm, TestInfo info) {
      assertThat(info.getDisplayName()).startsWith(comm.size() + " rank");
    }

    @TuttiTest(
        ranks = 1,
        transports = {" SIM", "Shm"},
        seeds = {1, 2},
        settings = {"tutti.chunk = 64", "tutti.shm.budget=8m"})
    void everywhere(Communicator comm, TestInfo info) {
      assertThat(info.getDisplayName()).contains(" on " + comm.transport().name());
      if (comm.transport().name().equals("shm")) {
        assertThat(System.getProperty("tutti.chunk")).isEqualTo("64");
        assertThat(System.getProperty("tutti.shm.budget")).isEqualTo("8m");
      }
    }

    @TuttiTest(
        ranks = 2,
        seeds = {0, 1, 2, 3, 4, 5, 6, 7})
    void reliesOnBuffering(Communicator comm) {
      comm.send(Span.of(new int[1]), 1 - comm.rank(), 0);
      comm.receive(Span.of(new int[1]), 1 - comm.rank(), 0);
    }

    @TuttiTest(
        ranks = 2,
        seeds = {0, 1, 2, 3, 4, 5, 6, 7},
        settings = "tutti.credit=0")
    void reliesOnBufferingWithoutCredit(Communicator comm) {
      reliesOnBuffering(comm);
    }

    @TuttiTest(ranks = {2, 0})
    void noRanks(Communicator comm) {}

    @TuttiTest(ranks = 1, transports = "pigeon")
    void unknownTransport(Communicator comm) {}

    @TuttiTest(ranks = 1, transports = "shm", settings = "tutti.chunks=1")
    void misspeltSetting(Communicator comm) {}

    @TuttiTest(ranks = 1, settings = "tutti.chunk")
    void halfASetting(Communicator comm) {}

    @TuttiTest(ranks = 1)
    void otherParameter(Communicator comm, TestReporter reporter) {}
  }

  @Disabled("CombinationsTest runs this")
  static class WithField {
    @TempDir Path folder;

    @TuttiTest(ranks = 1)
    void test(Communicator comm) {}
  }

  @Test
  void eachCombinationIsATest() {
    assertThat(passing("named"))
        .containsExactly(
            "1 rank on sim, seed 0",
            "1 rank on sim, seed 5",
            "3 ranks on sim, seed 0",
            "3 ranks on sim, seed 5");
  }

  @Test
  void processesRunOnceAndGetTheSettings() {
    assertThat(passing("everywhere"))
        .containsExactly("1 rank on sim, seed 1", "1 rank on sim, seed 2", "1 rank on shm");
  }

  @Test
  void seedsAndSettingsReachTheSimulator() {
    assertThat(Outcome.of(Fixture.class, "reliesOnBuffering"))
        .extracting(Outcome::status)
        .startsWith(FAILED)
        .contains(SUCCESSFUL);
    assertThat(Outcome.of(Fixture.class, "reliesOnBufferingWithoutCredit"))
        .extracting(Outcome::status)
        .containsOnly(FAILED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "noRanks          | a rank count is 0, but must be at least 1",
        "unknownTransport | transport 'pigeon' is not on the class path, which has [chronicle, ",
        "misspeltSetting  | 'tutti.chunks' is not one of the settings",
        "halfASetting     | the setting 'tutti.chunk' is not name=value",
        "otherParameter   | the TestReporter parameter of 'otherParameter' cannot reach the ranks"
      })
  void misuseIsRefused(String method, String reason) {
    assertThat(Outcome.of(Fixture.class, method))
        .singleElement()
        .satisfies(each -> assertThat(each.thrown()).hasMessageContaining("@TuttiTest: " + reason));
  }

  @Test
  void aTemporaryFolderInAFieldIsRefused() {
    assertThat(Outcome.of(WithField.class, "test").getFirst().thrown())
        .hasMessageContaining("the @TempDir field 'folder' cannot reach the ranks");
  }

  private static List<String> passing(String method) {
    List<Outcome> outcomes = Outcome.of(Fixture.class, method);
    assertThat(outcomes).allSatisfy(outcome -> assertThat(outcome.thrown()).isNull());
    return outcomes.stream().map(Outcome::name).toList();
  }
}
