package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Verdict;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.FixedChoices;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.choice.SeededChoices;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.setup.Setup;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One search of a program's schedules, from the first run to the verdict. */
public final class Search {
  private static final List<Choices> EXTREMES =
      List.of(Choices.PLAIN, FixedChoices.LENIENT, FixedChoices.SLUGGISH, FixedChoices.BUFFERED);

  // Each repetition halves the chance that a program which tosses a coin goes unnoticed.
  private static final int REPETITIONS = 16;
  private static final int REPETITIONS_OF_A_FAILURE = 4;

  private final Setup setup;
  private final SearchRuns trials;
  private final long mostRuns;
  private final Duration timeLimit;
  private final long startNanos = System.nanoTime();
  private final Set<Integer> seen = new HashSet<>();
  private final SearchRun plain;
  private Optional<String> dataNote = Optional.empty();
  private long runs;
  private long schedules;

  public Search(Setup setup, SearchRuns trials, long mostRuns, Duration timeLimit) {
    this.setup = setup;
    this.trials = trials;
    this.mostRuns = mostRuns;
    this.timeLimit = timeLimit;
    plain = trials.run(Choices.PLAIN, true);
  }

  /** The extremes, and then random schedules. */
  public Verdict sample() {
    return explore(
            () -> {
              long index = runs - EXTREMES.size();
              return index < 0
                  ? EXTREMES.get((int) runs)
                  : new SeededChoices(setup.seed * 1_000_003 + index, true);
            },
            _ -> true)
        .orElseGet(() ->
            clean(false, "No bug found in %s. This is a sample, not a proof.".formatted(count())));
  }

  /** Every schedule that matters, as far as the budget goes. */
  public Verdict exhaust() {
    ExhaustiveSearch search = new ExhaustiveSearch();
    boolean[] more = {true};
    return explore(() -> search, ended -> more[0] = search.advance(ended))
        .orElseGet(() -> afterExhaustion(search, !more[0]));
  }

  private Verdict afterExhaustion(ExhaustiveSearch search, boolean finished) {
    if (search.hasDiverged()) {
      return clean(
          false,
          "No bug found in %s. The exhaustive search is void, because the program is nondeterministic."
              .formatted(count()));
    }
    if (!finished) {
      return clean(
          false,
          "No bug found in %s. The exhaustive search did not finish within its budget."
              .formatted(count()));
    }
    String limit =
        search.hasLimitedPolls()
            ? ", with each poll missing by choice at most %d times in a row"
                .formatted(ExhaustiveSearch.MOST_MISSES)
            : "";
    return clean(
        true,
        "No bug found in %s. The exhaustive search finished: these stand for all, for this input and rank count%s."
            .formatted(count(), limit));
  }

  /** Runs until a finding, the end of the budget, or the end of the schedules. */
  private Optional<Verdict> explore(Supplier<Choices> next, Predicate<Simulation> hasMore) {
    if (plain.problem().isPresent()) {
      schedules = 1;
      return Optional.of(explain(plain));
    }
    int repetitions = 0;
    for (boolean more = true; more && (runs == 0 || hasBudget()); runs++) {
      Optional<Verdict> diverged = repetitions++ < REPETITIONS ? repeatPlain() : Optional.empty();
      if (diverged.isPresent()) {
        return diverged;
      }
      Choices choices = next.get();
      SearchRun trial = choices.equals(Choices.PLAIN) ? plain : trials.run(choices, false);
      boolean wasAbandoned = trial.problem().isEmpty() && trial.simulation().outcome.isOver();
      schedules += !wasAbandoned && seen.add(trial.schedule().token(0).hashCode()) ? 1 : 0;
      if (trial.problem().isPresent()) {
        return Optional.of(explain(trial));
      }
      more = hasMore.test(trial.simulation());
    }
    Optional<Verdict> diverged = Optional.empty();
    while (diverged.isEmpty() && repetitions++ < REPETITIONS && hasBudget()) {
      diverged = repeatPlain();
    }
    return diverged;
  }

  private Optional<Verdict> repeatPlain() {
    SearchRun again = trials.run(Choices.PLAIN, true);
    Optional<Problem> divergence = Divergence.inCalls(plain, again);
    if (divergence.isEmpty() && dataNote.isEmpty()) {
      dataNote = Divergence.inData(plain, again);
    }
    return divergence.map(problem -> found(again, problem));
  }

  /** Shrinks a failure, and repeats it with source lines, which also shows whether it repeats. */
  private Verdict explain(SearchRun failing) {
    Problem original = failing.problem().orElseThrow();
    Schedule schedule = new ScheduleShrinker(trials, failing, timeLimit).shrink();
    SearchRun traced =
        failing.simulation().log.isOn() ? failing : trials.run(schedule.choices(), true);
    long deadline = System.nanoTime() + timeLimit.toNanos() / 4;
    for (int i = 0;
        i < REPETITIONS_OF_A_FAILURE && (i == 0 || System.nanoTime() - deadline < 0);
        i++) {
      SearchRun again = trials.run(schedule.choices(), true);
      // A failure that every run has is worth more than the news that the runs differ.
      if (again.shows(original.kind()) != traced.shows(original.kind())) {
        return found(again, Divergence.inCalls(traced, again).orElseThrow());
      }
    }
    if (traced.shows(original.kind())) {
      return found(traced, traced.problem().orElseThrow());
    }
    String text =
        "this failure does not repeat under the same schedule:\n  " + original.description();
    return found(
        traced,
        Problem.found(
            Finding.Kind.NONDETERMINISTIC, text, original.sites().toArray(Finding.Site[]::new)));
  }

  private Verdict found(SearchRun trial, Problem problem) {
    return trial.verdict(
        Optional.of(problem), Math.max(1, schedules), false, "Found within " + count() + ".");
  }

  private Verdict clean(boolean exhaustive, String summary) {
    return plain.verdict(
        Optional.empty(),
        schedules,
        exhaustive && dataNote.isEmpty(),
        summary + dataNote.map(note -> "\n" + note).orElse(""));
  }

  private String count() {
    return Math.max(1, schedules) + (schedules <= 1 ? " schedule" : " schedules");
  }

  private boolean hasBudget() {
    return runs < mostRuns && System.nanoTime() - startNanos < timeLimit.toNanos();
  }
}
