package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Verdict;
import dev.tutti.simulator.choice.ChoiceRecorder;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.log.LogSummary;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Simulation;
import java.util.List;
import java.util.Optional;

/**
 * One checked run that has ended.
 *
 * @param problem what it showed, a result that differs from the plain schedule's included
 */
public record SearchRun(
    Simulation simulation, ChoiceRecorder recording, Optional<Problem> problem) {
  boolean shows(Finding.Kind kind) {
    return problem.isPresent() && problem.get().kind() == kind;
  }

  public Schedule schedule() {
    return recording.schedule();
  }

  /** The verdict that shows this run, which must have been traced. */
  public Verdict verdict(
      Optional<Problem> shown, long schedules, boolean isExhaustive, String summary) {
    Optional<Finding> finding =
        shown.map(found ->
            new Finding(
                found.kind(),
                found.description(),
                found.sites(),
                found.kind() == Finding.Kind.NONDETERMINISTIC
                    ? List.of()
                    : LogSummary.of(simulation.log),
                schedule().departures().size(),
                schedule().token(simulation.ranks.size()),
                Optional.ofNullable(found.cause())));
    return new Verdict(
        finding, schedules, isExhaustive, summary, simulation.trace(shown.orElse(null)));
  }
}
