package dev.tutti.simulator.search;

import dev.tutti.simulator.setup.RunLimit;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How much a search may do. Unless the user gives a time, only what the runs themselves do counts,
 * so the verdict does not depend on the machine or its load.
 */
public final class Budget {
  private static final long SAMPLED_RUNS = 1000;
  private static final long MOST_WORK = 3_000_000;
  private static final long LEAST_RUNS = 12;

  private static final long MOST_CALLS_OF_PLAIN_RUN = 10_000_000;
  private static final long LEAST_CALL_LIMIT = 1_000_000;

  /** A schedule may have each poll miss 200 times. */
  private static final long MOST_GROWTH = 300;

  private static final Duration MOST_SILENCE = Duration.ofMinutes(1);
  private static final Duration LEAST_FOR_PLAIN_RUN = Duration.ofSeconds(1);

  private final OptionalLong givenRuns;
  private final Optional<Duration> time;
  private final long mostRuns;
  private final long startNanos = System.nanoTime();
  private long runs;
  private long work;

  /** An exhaustive search has no limit on its runs but the given one. */
  public Budget(OptionalLong givenRuns, Optional<Duration> time, boolean isExhaustive) {
    this(givenRuns, time, givenRuns.orElse(isExhaustive ? Long.MAX_VALUE : SAMPLED_RUNS));
  }

  private Budget(OptionalLong givenRuns, Optional<Duration> time, long mostRuns) {
    this.givenRuns = givenRuns;
    this.time = time;
    this.mostRuns = mostRuns;
  }

  /** As much time or work again, for what follows a finding. */
  Budget again(long runLimit) {
    return new Budget(OptionalLong.empty(), time, runLimit);
  }

  boolean wereRunsGiven() {
    return givenRuns.isPresent();
  }

  long runs() {
    return runs;
  }

  long runsLeft() {
    return mostRuns - runs;
  }

  void countRun(SearchRun run) {
    runs++;
    countWork(run);
  }

  void countWork(SearchRun run) {
    work += run.simulation().work();
  }

  /** Whether a run that tries no new schedule is affordable. */
  boolean hasSpare() {
    return work < MOST_WORK && timeLeft().isPositive();
  }

  boolean isSpent() {
    return whySpent().isPresent();
  }

  /** What has ended the search, and how to go on. */
  Optional<String> whySpent() {
    String ended = "The search ended at its limit of %s. To go on, raise %s in Java.";
    String schedules = "--schedules, or schedules()";
    if (runs >= mostRuns) {
      return Optional.of(ended.formatted(mostRuns + (mostRuns == 1 ? " run" : " runs"), schedules));
    }
    if (!timeLeft().isPositive()) {
      String limit = (double) time.orElseThrow().toMillis() / 1000 + " s";
      return Optional.of(
          ended.formatted(
              limit.replace(".0 ", " ") + ", so another machine may get further",
              "--seconds, or timeLimit()"));
    }
    return givenRuns.isEmpty() && time.isEmpty() && runs >= LEAST_RUNS && work >= MOST_WORK
        ? Optional.of(ended.formatted("work, which is about three million calls", schedules))
        : Optional.empty();
  }

  RunLimit forPlainRun() {
    return limit(
        MOST_CALLS_OF_PLAIN_RUN,
        time.orElse(RunLimit.NEVER).compareTo(LEAST_FOR_PLAIN_RUN) < 0
            ? LEAST_FOR_PLAIN_RUN
            : timeLeft());
  }

  RunLimit forRunAfter(SearchRun plain) {
    return limit(LEAST_CALL_LIMIT + MOST_GROWTH * plain.simulation().calls(), timeLeft());
  }

  /** Whether a run that the time limit has stopped had most of that time to itself. */
  boolean wasTakenUpBy(SearchRun stopped, SearchRun plain) {
    return time.isEmpty()
        || (stopped.took().compareTo(time.get().dividedBy(2)) > 0
            && stopped.took().compareTo(plain.took().multipliedBy(MOST_GROWTH / 10)) > 0
            && stopped.took().compareTo(LEAST_FOR_PLAIN_RUN) > 0);
  }

  private RunLimit limit(long calls, Duration left) {
    return time.isPresent()
        ? new RunLimit(Long.MAX_VALUE, left, RunLimit.NEVER)
        : new RunLimit(calls, RunLimit.NEVER, MOST_SILENCE);
  }

  private Duration timeLeft() {
    return time.orElse(RunLimit.NEVER).minusNanos(System.nanoTime() - startNanos);
  }
}
