package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Verdict;
import dev.tutti.simulator.choice.ChoiceRecorder;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.log.LogSummary;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One checked run that has ended.
 *
 * @param problem what it showed, a result that differs from the plain schedule's included
 */
public record SearchRun(
    Simulation simulation, ChoiceRecorder recording, Optional<Problem> problem, Duration took) {
  /** A run that never ends may have departed from the plain schedule millions of times. */
  private static final int MOST_DEPARTURES_OF_ENDLESS_RUN = 200;

  private static final String HINT_IF_ALL_FAIL =
      "It failed on every schedule that was tried. Follow the stack trace, and check that no span is read before its request is complete.";

  boolean shows(Finding.Kind kind) {
    return problem.isPresent() && problem.get().kind() == kind;
  }

  public Schedule schedule() {
    return recording.schedule();
  }

  /**
   * The verdict that shows this run.
   *
   * @param somePass false if no schedule is known to succeed
   */
  public Verdict verdict(
      Optional<Problem> shown,
      boolean somePass,
      long schedules,
      boolean isExhaustive,
      String summary) {
    Optional<Finding> finding = shown.map(found -> findingOf(found, somePass));
    Trace trace =
        simulation.trace(
            shown.orElse(null),
            finding.map(Finding::story).orElse(List.of()),
            finding.map(Finding::token).orElse(""));
    return new Verdict(finding, schedules, isExhaustive, summary, trace);
  }

  private Finding findingOf(Problem found, boolean somePass) {
    boolean isEndless = found.kind() == Finding.Kind.NEVER_ENDS;
    Schedule schedule = schedule();
    int departures = schedule.departures().size();
    if (isEndless && departures > MOST_DEPARTURES_OF_ENDLESS_RUN) {
      schedule = schedule.without(MOST_DEPARTURES_OF_ENDLESS_RUN, departures);
    }
    return new Finding(
        found.kind(),
        found.description(),
        found.sites(),
        isEndless || found.kind() == Finding.Kind.NONDETERMINISTIC
            ? List.of()
            : LogSummary.of(simulation.log),
        departures,
        schedule.token(simulation.ranks.size()),
        Optional.ofNullable(found.cause()),
        somePass || found.kind() != Finding.Kind.EXCEPTION
            ? found.kind().hint()
            : HINT_IF_ALL_FAIL);
  }
}
