package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Verdict;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import java.util.Optional;

/** Shrinks a failure, and repeats it with source lines, which also shows whether it repeats. */
record Explanation(SearchRuns trials, Budget budget, SearchRun plain) {
  private static final int MOST_SHRINKING_RUNS = 3000;
  private static final int REPETITIONS = 4;
  private static final int SAMPLES_FOR_HINT = 8;

  Verdict of(SearchRun failing, long schedules, String summary) {
    Problem original = failing.problem().orElseThrow();
    if (original.kind() == Finding.Kind.NEVER_ENDS) {
      return failing.verdict(failing.problem(), true, schedules, false, summary);
    }
    Schedule schedule =
        new ScheduleShrinker(trials, failing, budget.again(MOST_SHRINKING_RUNS)).shrink();
    SearchRun traced = failing.simulation().log.isWhole() ? failing : repeat(schedule);
    if (traced.shows(Finding.Kind.NEVER_ENDS)) {
      return failing.verdict(failing.problem(), true, schedules, false, summary);
    }
    Problem shown =
        traced.shows(original.kind()) ? traced.problem().orElseThrow() : unrepeatable(original);
    Budget repetitions = budget.again(REPETITIONS);
    repetitions.countWork(traced);
    while (repetitions.runs() == 0 || (!repetitions.isSpent() && repetitions.hasSpare())) {
      SearchRun again = repeat(schedule);
      repetitions.countRun(again);
      // A failure that every run has is worth more than the news that the runs differ.
      if (!again.shows(Finding.Kind.NEVER_ENDS)
          && again.shows(original.kind()) != traced.shows(original.kind())) {
        return again.verdict(Divergence.inCalls(traced, again), true, schedules, false, summary);
      }
    }
    boolean somePass =
        shown.kind() != Finding.Kind.EXCEPTION || plain.problem().isEmpty() || doesAnySamplePass();
    return traced.verdict(Optional.of(shown), somePass, schedules, false, summary);
  }

  private SearchRun repeat(Schedule schedule) {
    return trials.run(schedule.choices(), Tracing.WHOLE, budget.again(1).forPlainRun());
  }

  private boolean doesAnySamplePass() {
    Budget samples = budget.again(SAMPLES_FOR_HINT);
    while (!samples.isSpent() && samples.hasSpare()) {
      SearchRun trial =
          trials.run(trials.sample(samples.runs()), Tracing.OFF, samples.forRunAfter(plain));
      samples.countRun(trial);
      if (trial.problem().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private static Problem unrepeatable(Problem original) {
    return Problem.found(
        Finding.Kind.NONDETERMINISTIC,
        "this failure does not repeat under the same schedule:\n  " + original.description(),
        original.sites().toArray(Finding.Site[]::new));
  }
}
