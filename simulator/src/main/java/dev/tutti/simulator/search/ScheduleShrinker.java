package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.choice.ChoiceRecorder;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Choices.Choice;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.choice.Schedule.Departure;
import dev.tutti.simulator.log.Tracing;
import java.util.ArrayDeque;
import java.util.Queue;

/** Reduces a failing schedule to as few departures from the plain one as it can find. */
final class ScheduleShrinker {
  private final SearchRuns trials;
  private final Finding.Kind kind;
  private final Budget budget;
  private final SearchRun failing;
  private ChoiceRecorder best;

  ScheduleShrinker(SearchRuns trials, SearchRun failing, Budget budget) {
    this.trials = trials;
    this.kind = failing.problem().orElseThrow().kind();
    this.budget = budget;
    this.failing = failing;
    this.best = failing.recording();
  }

  Schedule shrink() {
    for (Choice choice :
        new Choice[] {
          Choice.FAST_LANE,
          Choice.CROWDED,
          Choice.SHARED_MEMORY,
          Choice.NEXT_SENDER,
          Choice.NEXT_RANK,
          Choice.RUN_AHEAD,
          Choice.BUFFER
        }) {
      attempt(
          new Schedule(
              best.schedule().departures().stream()
                  .filter(each -> each.point().choice() != choice)
                  .toList()));
    }
    for (int before = Integer.MAX_VALUE; size() < before; ) {
      before = size();
      dropRuns();
    }
    searchFromPlain();
    return best.schedule();
  }

  /** Tries leaving out halves of the departures, then quarters, and so on down to single ones. */
  private void dropRuns() {
    for (int run = Integer.highestOneBit(size()); run >= 1; run /= 2) {
      for (int start = 0; start < size() && hasBudget(); ) {
        if (!attempt(best.schedule().without(start, start + run))) {
          start += run;
        }
      }
    }
  }

  /** Dropping departures finds only a local minimum, so this tries all shorter schedules. */
  private void searchFromPlain() {
    Queue<Schedule> queue = new ArrayDeque<>();
    queue.add(Schedule.PLAIN);
    while (!queue.isEmpty() && queue.peek().departures().size() < size() && hasBudget()) {
      Schedule schedule = queue.remove();
      SearchRun trial = run(schedule.choices());
      if (trial.shows(kind)) {
        best = trial.recording();
        return;
      }
      for (Departure next : trial.recording().alternatives()) {
        if (queue.size() < budget.runsLeft()) {
          queue.add(schedule.with(next));
        }
      }
    }
  }

  private boolean attempt(Schedule candidate) {
    if (candidate.departures().size() >= size() || !hasBudget()) {
      return false;
    }
    return improves(best.imitating(candidate)) || improves(candidate.choices());
  }

  private boolean improves(Choices choices) {
    SearchRun trial = run(choices);
    boolean better = trial.shows(kind) && trial.schedule().departures().size() < size();
    if (better) {
      best = trial.recording();
    }
    return better;
  }

  private SearchRun run(Choices choices) {
    SearchRun trial = trials.run(choices, Tracing.OFF, budget.forRunAfter(failing));
    budget.countRun(trial);
    return trial;
  }

  private int size() {
    return best.schedule().departures().size();
  }

  private boolean hasBudget() {
    return !budget.isSpent();
  }
}
