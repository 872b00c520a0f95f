package dev.tutti.testing.junit;

import dev.tutti.RankBody;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.Verdict;
import java.time.Duration;
import java.util.Optional;
import org.opentest4j.AssertionFailedError;

/** Runs one test under the bug finder: a search of schedules, or the replay of one. */
record CheckedRun(Combination combination, TestCall test) {
  private static final Duration LONGEST_SEARCH = Duration.ofDays(365);

  // The search stops by itself at the timeout, and may then take as long again to shrink a bug.
  private static final int TIMEOUTS_UNTIL_STUCK = 3;

  void run() throws Throwable {
    long start = System.nanoTime();
    Verdict verdict = awaitVerdict();
    if (verdict.finding().filter(found -> found.kind() == Finding.Kind.NEVER_ENDS).isPresent()) {
      throw Background.timeout(combination, verdict.finding().get().description());
    }
    if (verdict.finding().isPresent()) {
      throw report(verdict, verdict.finding().get());
    }
    // A search that was cut short must not pass for the one that was asked for.
    if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeLimit()) >= 0) {
      throw Background.timeout(combination, verdict.summary());
    }
    System.out.println(test.method().getName() + ", " + combination + ": " + verdict.summary());
  }

  private Verdict awaitVerdict() throws Throwable {
    try (var job = new Background<>(this::check)) {
      if (job.endsInTime(combination.timeout().multipliedBy(TIMEOUTS_UNTIL_STUCK))) {
        return job.result();
      }
      job.stop();
      try {
        return job.result();
      } catch (SimulationFailure interrupted) {
        throw Background.timeout(combination, String.valueOf(interrupted.getMessage()));
      }
    }
  }

  private Verdict check() {
    TuttiTest asked = combination.test();
    Lifecycle lifecycle = new Lifecycle(test).withoutStatics();
    RankBody body = comm -> lifecycle.run(comm, _ -> {});
    Checker checker = Checker.of(combination.simulator()).timeLimit(timeLimit());
    if (!asked.replay().isEmpty()) {
      return checker.replay(asked.replay(), body);
    }
    if (combination.schedules() > 0) {
      checker = checker.schedules(combination.schedules());
    }
    return (asked.exhaustive() ? checker.exhaustive() : checker).check(body);
  }

  private Duration timeLimit() {
    boolean unlimited =
        Background.isDebugged() || combination.timeout().compareTo(LONGEST_SEARCH) > 0;
    return unlimited ? LONGEST_SEARCH : combination.timeout();
  }

  private Throwable report(Verdict verdict, Finding finding) {
    String story =
        "%s%nTo run that schedule alone: @TuttiTest(ranks = %d, replay = \"%s\")"
            .formatted(verdict.withoutToken(), combination.ranks(), finding.token());
    Optional<ThrownData> cause = finding.cause().map(ThrownData::of);
    if (cause.isEmpty()) {
      return new AssertionFailedError(story);
    }
    return cause.get().kind() == ThrownData.Kind.ASSUMPTION
        ? cause.get().onRank(finding.ranks().getFirst(), combination)
        : cause.get().withText(story);
  }
}
