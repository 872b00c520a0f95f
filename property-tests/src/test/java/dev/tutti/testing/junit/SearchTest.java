package dev.tutti.testing.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;

import dev.tutti.Communicator;
import dev.tutti.Span;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

class SearchTest {
  private static final String TOKEN = "t1-n3-m0.0.1";

  @Disabled("SearchTest runs these")
  static class Fixture {
    private int runs;

    @TuttiTest(ranks = 3, schedules = 100)
    void race(Communicator comm) {
      assertEquals(1, firstSender(comm));
    }

    @TuttiTest(ranks = 3, schedules = 100, replay = TOKEN)
    void replayedRace(Communicator comm) {
      race(comm);
    }

    @TuttiTest(ranks = 3)
    void unsearchedRace(Communicator comm) {
      race(comm);
    }

    @TuttiTest(ranks = 3, exhaustive = true)
    void tolerantOfTheRace(Communicator comm) {
      assertThat(firstSender(comm)).isIn(1, 2);
      assertEquals(1, ++runs);
    }

    @TuttiTest(ranks = 2, schedules = 10)
    void leak(Communicator comm) {
      var _ = comm.duplicate();
    }

    @TuttiTest(ranks = 2, schedules = 10)
    void assumption(Communicator comm) {
      assumeTrue(comm.isRoot(), "needs a GPU");
    }

    @TuttiTest(ranks = 16, exhaustive = true, timeoutSeconds = 1)
    void tooManySchedules(Communicator comm) {
      var _ = firstSender(comm);
    }

    @TuttiTest(ranks = 1, schedules = 10, timeoutSeconds = 1)
    void hang(Communicator comm) throws InterruptedException {
      Thread.sleep(Long.MAX_VALUE);
    }

    @TuttiTest(ranks = 2, transports = "shm", exhaustive = true)
    void withoutTheSimulator(Communicator comm) {}

    @TuttiTest(
        ranks = {2, 3},
        replay = TOKEN)
    void tokenForTwoCounts(Communicator comm) {}

    /** Which rank's message the root took first; 1 on the other ranks. */
    private static int firstSender(Communicator comm) {
      if (!comm.isRoot()) {
        comm.send(Span.of(new int[1]), 0, 0);
        return 1;
      }
      int first = comm.receive(Communicator.ANY_SOURCE, 0).source();
      for (int rank = 2; rank < comm.size(); rank++) {
        comm.receive(Communicator.ANY_SOURCE, 0);
      }
      return first;
    }
  }

  @Test
  void oneSettingMakesAWholeSuiteSearch() {
    String setting = "tutti.test.schedules";
    assertThat(Outcome.of(Fixture.class, "unsearchedRace").getFirst().thrown()).isNull();
    Outcome searched =
        Outcome.of(Fixture.class, "unsearchedRace", Map.of(setting, "1,000")).getFirst();
    assertThat(searched.name()).endsWith("1000 schedules");
    assertThat(searched.thrown()).hasMessageContaining(TOKEN);
    assertThat(
            Outcome.of(Fixture.class, "unsearchedRace", Map.of(setting, "many"))
                .getFirst()
                .thrown())
        .hasMessageContaining(setting);
  }

  @Test
  void aRaceIsFoundAndItsTokenReplaysIt() {
    Outcome found = run("race");
    Outcome replayed = run("replayedRace");

    assertThat(found.name()).isEqualTo("3 ranks on sim, 100 schedules");
    assertThat(found.thrown())
        .hasMessageContaining("expected: <1> but was: <2>")
        .hasMessageEndingWith("@TuttiTest(ranks = 3, replay = \"" + TOKEN + "\")");
    assertThat(found.thrown().getMessage()).containsOnlyOnce(TOKEN);
    assertThat(((AssertionFailedError) found.thrown()).getActual().getValue()).isEqualTo("2");
    assertThat(found.thrown().getStackTrace()).anyMatch(at -> at.getMethodName().equals("race"));
    assertThat(replayed.name()).isEqualTo("3 ranks on sim, replay");
    assertThat(replayed.thrown()).hasMessageContainingAll("but was: <2>", "Replayed 1 schedule");
  }

  @Test
  void aCorrectTestPassesWithNewInstancesForEverySchedule() {
    Outcome outcome = run("tolerantOfTheRace");

    assertThat(outcome.name()).isEqualTo("3 ranks on sim, all schedules");
    assertThat(outcome.thrown()).isNull();
  }

  @Test
  void aFindingWithoutAnExceptionIsAFailedAssertion() {
    assertThat(run("leak").thrown())
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("communicator not closed", "SearchTest.java");
  }

  @Test
  void anAssumptionSkips() {
    Outcome outcome = run("assumption");

    assertThat(outcome.status()).isEqualTo(ABORTED);
    assertThat(outcome.thrown())
        .hasMessage("rank 1 of 2 ranks on sim, 10 schedules: Assumption failed: needs a GPU");
  }

  @Test
  void anUnfinishedSearchDoesNotPass() {
    assertThat(run("tooManySchedules").thrown()).isInstanceOf(TimeoutException.class);
    assertThat(run("hang").thrown())
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining("Fixture.hang(");
  }

  @Test
  void misuseIsRefused() {
    assertThat(run("withoutTheSimulator").thrown())
        .hasMessageContaining("need sim, but transports is [shm]");
    assertThat(run("tokenForTwoCounts").thrown())
        .hasMessageContaining("one rank count, but ranks is [2, 3]");
  }

  private static Outcome run(String method) {
    return Outcome.of(Fixture.class, method).getFirst();
  }
}
