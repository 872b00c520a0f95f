package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.choice.ChoiceRecorder;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.FixedChoices;
import dev.tutti.simulator.choice.SeededChoices;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Rank;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.RunLimit;
import dev.tutti.simulator.setup.Setup;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one program under one schedule after another, and judges each run. */
public final class SearchRuns {
  private static final int MOST_RESULT_CHARS = 300;
  private static final List<Choices> EXTREMES =
      List.of(FixedChoices.LENIENT, FixedChoices.SLUGGISH, FixedChoices.BUFFERED);

  private final Setup setup;
  private final Simulation.Program program;
  private final boolean comparesResults;
  private final Function<Problem, RuntimeException> toFailure;
  private @Nullable List<Rank> firstToComplete;

  public SearchRuns(
      Setup setup,
      Simulation.Program program,
      boolean comparesResults,
      Function<Problem, RuntimeException> toFailure) {
    this.toFailure = toFailure;
    this.setup = setup;
    this.program = program;
    this.comparesResults = comparesResults;
  }

  /** The extremes come first, and then random schedules. */
  Choices sample(long index) {
    return index < EXTREMES.size()
        ? EXTREMES.get((int) index)
        : new SeededChoices(setup.seed * 1_000_003 + index - EXTREMES.size(), true);
  }

  /** Running out of memory is no finding, as all ranks share the heap, so it is thrown. */
  public SearchRun run(Choices choices, Tracing tracing, RunLimit limit) {
    long start = System.nanoTime();
    ChoiceRecorder recording = new ChoiceRecorder(choices);
    Setup limited = setup.copy();
    limited.runLimit = limit;
    Simulation simulation =
        new Simulation(limited, Mode.CHECKED, recording, tracing, program).run();
    simulation.outcome.throwIfOutOfMemory();
    Optional<Problem> problem = simulation.outcome.problem();
    SimulationFailure.Kind outcome =
        problem
            .filter(found -> found.kind() != Finding.Kind.NEVER_ENDS)
            .map(Problem::outcome)
            .orElse(null);
    if (outcome == SimulationFailure.Kind.STALLED
        || outcome == SimulationFailure.Kind.INTERRUPTED) {
      throw toFailure.apply(problem.orElseThrow());
    }
    boolean completed = !simulation.outcome.isOver() && simulation.outcome.crash().isEmpty();
    return new SearchRun(
        simulation,
        recording,
        comparesResults && completed ? compare(simulation.ranks) : problem,
        Duration.ofNanos(System.nanoTime() - start));
  }

  private Optional<Problem> compare(List<Rank> ranks) {
    if (firstToComplete == null) {
      firstToComplete = ranks;
    }
    for (Rank plain : firstToComplete) {
      Rank other = ranks.get(plain.number);
      if (!Objects.equals(value(plain.result), value(other.result))) {
        String text =
            "rank %d's result is\n    %s\nbut on the plain schedule it is\n    %s"
                .formatted(plain.number, show(other.result), show(plain.result));
        return Optional.of(
            Problem.found(
                Finding.Kind.RESULTS_DIFFER,
                text,
                new Site(plain.number, other.thread.sourceLine)));
      }
    }
    return Optional.empty();
  }

  /** What a rank of a whole program has printed is compared as text. */
  private static @Nullable Object value(@Nullable Object result) {
    return result instanceof CharSequence text ? text.toString() : result;
  }

  private static String show(@Nullable Object result) {
    String text = String.valueOf(result).strip().replace("\n", "\n    ");
    return text.length() <= MOST_RESULT_CHARS ? text : text.substring(0, MOST_RESULT_CHARS) + "...";
  }
}
