package dev.tutti.simulator;

import dev.tutti.simulator.Choices.Choice;
import dev.tutti.simulator.Schedule.Departure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/** Reduces a failing schedule to as few departures from the plain one as it can find. */
final class Shrinker {
  private static final int MOST_RUNS = 3000;

  private final Trials trials;
  private final Finding.Kind kind;
  private final long deadlineNanos;
  private int runsLeft = MOST_RUNS;
  private Schedule best;

  Shrinker(Trials trials, Trial failing, Duration timeLimit) {
    this.trials = trials;
    this.kind = failing.problem().orElseThrow().kind();
    this.deadlineNanos = System.nanoTime() + timeLimit.toNanos();
    this.best = failing.schedule();
  }

  Schedule shrink() {
    for (Choice choice :
        new Choice[] {Choice.NEXT_SENDER, Choice.NEXT_RANK, Choice.RUN_AHEAD, Choice.BUFFER}) {
      attempt(
          new Schedule(
              best.departures().stream().filter(each -> each.point().choice() != choice).toList()));
    }
    for (int run = Integer.highestOneBit(size()); run >= 1; run /= 2) {
      for (int start = 0; start < size() && hasBudget(); ) {
        if (!attempt(best.without(start, start + run))) {
          start += run;
        }
      }
    }
    searchFromPlain();
    return best;
  }

  /** Dropping departures finds only a local minimum, so this tries all shorter schedules. */
  private void searchFromPlain() {
    Queue<Schedule> queue = new ArrayDeque<>();
    queue.add(Schedule.PLAIN);
    while (!queue.isEmpty() && queue.peek().departures().size() < size() && hasBudget()) {
      Schedule schedule = queue.remove();
      Trial trial = run(schedule);
      if (trial.shows(kind)) {
        best = trial.schedule();
        return;
      }
      for (Departure next : trial.recording().alternatives()) {
        if (queue.size() < runsLeft) {
          queue.add(schedule.with(next));
        }
      }
    }
  }

  private boolean attempt(Schedule candidate) {
    if (candidate.departures().size() >= size() || !hasBudget()) {
      return false;
    }
    Trial trial = run(candidate);
    if (trial.shows(kind)) {
      best = trial.schedule();
    }
    return trial.shows(kind);
  }

  private Trial run(Schedule schedule) {
    runsLeft--;
    return trials.run(schedule.choices(), false);
  }

  private int size() {
    return best.departures().size();
  }

  private boolean hasBudget() {
    return runsLeft > 0 && System.nanoTime() - deadlineNanos < 0;
  }
}
