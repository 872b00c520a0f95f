package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.RankBody;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Schedule;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.search.Budget;
import dev.tutti.simulator.search.Contents;
import dev.tutti.simulator.search.Search;
import dev.tutti.simulator.search.SearchRun;
import dev.tutti.simulator.search.SearchRuns;
import dev.tutti.simulator.setup.RunLimit;
import dev.tutti.simulator.setup.Setup;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Searches a program's schedules for the bugs that only show on some machines, and shrinks what it
 * finds. The body runs many times, so it must do the same whenever its calls give the same answers.
 * A checker is immutable.
 *
 * {@snippet :
 * Verdict verdict = Checker.of(3).check(comm -> {
 *   comm.allreduce(comm.rank(), Op.SUM);
 * });
 * verdict.assertClean();
 * }
 */
@SuppressWarnings("overloads") // See RankFunction.
public final class Checker {
  private final Setup setup;
  private final long schedules;
  private final Optional<Duration> timeLimit;
  private final boolean exhaustive;
  private final boolean comparesResults;

  private Checker(
      Setup setup,
      long schedules,
      Optional<Duration> timeLimit,
      boolean exhaustive,
      boolean comparesResults) {
    this.setup = setup;
    this.schedules = schedules;
    this.timeLimit = timeLimit;
    this.exhaustive = exhaustive;
    this.comparesResults = comparesResults;
  }

  /**
   * A checker of so many ranks, which makes up to 1000 runs, or fewer if they are long. It first
   * tries every schedule that can make a difference, and samples too if those are many. Its verdict
   * does not depend on the speed of the machine.
   */
  public static Checker of(int ranks) {
    return of(Simulator.of(ranks));
  }

  /** Like {@link #of(int)}, with the simulator's ranks, settings, faults and seed. */
  public static Checker of(Simulator simulator) {
    requireNonNull(simulator, "Checker.of: the simulator is null");
    return new Checker(simulator.setup, 0, Optional.empty(), false, false);
  }

  /** This checker with another limit on its runs. An exhaustive one has none at first. */
  public Checker schedules(long most) {
    if (most < 1) {
      throw new IllegalArgumentException(
          "Checker: the number of schedules " + most + " is below 1");
    }
    return new Checker(setup, most, timeLimit, exhaustive, comparesResults);
  }

  /**
   * This checker with a time at which it stops, also in the middle of a run. Shrinking gets as
   * long.
   */
  public Checker timeLimit(Duration limit) {
    requireNonNull(limit, "Checker.timeLimit: the limit is null");
    if (!limit.isPositive() || limit.toDays() > 365) {
      throw new IllegalArgumentException(
          "Checker: the time limit " + limit + " is not above 0 and within a year");
    }
    return new Checker(setup, schedules, Optional.of(limit), exhaustive, comparesResults);
  }

  /** This checker, trying only the schedules that can make a difference, and taking no sample. */
  public Checker exhaustive() {
    return new Checker(setup, schedules, timeLimit, true, comparesResults);
  }

  /**
   * This checker, also reporting a rank whose result differs from one schedule to another. Arrays,
   * spans, blocks and messages are compared by content, also inside an array, optional, list or
   * map. All else is compared with {@code equals}.
   */
  public Checker compareResults() {
    return new Checker(setup, schedules, timeLimit, exhaustive, true);
  }

  /**
   * Searches until the first finding.
   *
   * @throws SimulationFailure if a run stalls outside Tutti, or this thread is interrupted
   */
  public Verdict check(RankFunction<?> body) {
    return checkProgram(program(body));
  }

  /**
   * {@link #check(RankFunction)} under a name with no overload, for Kotlin; see {@link
   * Simulator#runWithResults(RankFunction)}.
   */
  public <T> Verdict checkWithResults(RankFunction<T> body) {
    return check(body);
  }

  /** {@link #replay(String, RankFunction)} under a name with no overload, for Kotlin. */
  public <T> Verdict replayWithResults(String token, RankFunction<T> body) {
    return replay(token, body);
  }

  /**
   * Like {@link #check(RankFunction)}, without results.
   *
   * @throws IllegalStateException if this checker {@linkplain #compareResults compares results}
   */
  public Verdict check(RankBody body) {
    return check(withoutResult("check", body));
  }

  /**
   * Runs the schedule of a {@linkplain Finding#token token}, in this or any other JVM. The program,
   * its input, and the simulator's settings and faults must be the same. A checker that compares
   * results runs the plain schedule first.
   */
  public Verdict replay(String token, RankFunction<?> body) {
    return replayProgram(token, program(body));
  }

  /**
   * Like {@link #replay(String, RankFunction)}, without results.
   *
   * @throws IllegalStateException if this checker {@linkplain #compareResults compares results}
   */
  public Verdict replay(String token, RankBody body) {
    return replay(token, withoutResult("replay", body));
  }

  Verdict checkProgram(Simulation.Program program) {
    Budget budget =
        new Budget(
            schedules > 0 ? OptionalLong.of(schedules) : OptionalLong.empty(),
            timeLimit,
            exhaustive);
    return new Search(
            new SearchRuns(setup, program, comparesResults, SimulationFailure::new),
            budget,
            !exhaustive)
        .run();
  }

  Verdict replayProgram(String token, Simulation.Program program) {
    requireNonNull(token, "Checker.replay: the token is null");
    Schedule schedule = Schedule.parse(token, setup.ranks);
    // A debugger may hold a rank for any time.
    Setup patient = setup.copy();
    patient.stallLimit = Duration.ofDays(365);
    SearchRuns trials = new SearchRuns(patient, program, comparesResults, SimulationFailure::new);
    if (comparesResults) {
      trials.run(Choices.PLAIN, Tracing.OFF, RunLimit.NONE);
    }
    SearchRun trial = trials.run(schedule.choices(), Tracing.WHOLE, RunLimit.NONE);
    String summary =
        trial.problem().isPresent() ? "Replayed 1 schedule." : "No bug in the replayed schedule.";
    String note =
        trial.schedule().equals(schedule)
            ? ""
            : " The token does not fit this program, which may have changed.";
    return trial.verdict(
        trial.problem(), !schedule.departures().isEmpty(), 1, false, summary + note);
  }

  private Simulation.Program program(RankFunction<?> body) {
    return comparesResults ? Simulation.program(body, Contents::of) : Simulation.program(body);
  }

  private RankFunction<?> withoutResult(String method, RankBody body) {
    if (comparesResults) {
      throw new IllegalStateException(
          "Checker."
              + method
              + ": compareResults() is set, but the body returns nothing; return what must not depend on the schedule");
    }
    return Simulator.withoutResult(body);
  }
}
