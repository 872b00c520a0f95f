package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.RankBody;
import dev.tutti.TuttiException;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.FixedChoices;
import dev.tutti.simulator.choice.SeededChoices;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs all ranks of a program in this JVM, one at a time, in an order that a seed decides. The same
 * program and seed give the same run. Runs share nothing, so many can go side by side.
 *
 * <p>Seed 0, the default, is the plain schedule: no send returns before its receive has started,
 * and every collective synchronises. That shows deadlocks, but hides bugs that need a send to be
 * buffered. Other seeds relax both by different amounts.
 *
 * <p>Ranks share static fields. A simulator is immutable.
 *
 * {@snippet :
 * List<Integer> sums = Simulator.run(4, comm -> comm.scan(comm.rank(), Op.SUM)); // [0, 1, 3, 6]
 * }
 */
@SuppressWarnings("overloads") // See RankFunction.
public final class Simulator {
  /** The most ranks in one run. */
  public static final int MAX_RANKS = 1 << 20;

  final Setup setup;

  private Simulator(Setup setup) {
    this.setup = setup;
  }

  /** A simulator of so many ranks, with seed 0 and the default settings. */
  public static Simulator of(int ranks) {
    require(
        ranks >= 1 && ranks <= MAX_RANKS,
        "the rank count " + ranks + " is outside 1.." + MAX_RANKS);
    return new Simulator(new Setup(ranks));
  }

  /** Short for {@code Simulator.of(ranks).run(body)}. */
  public static <T> List<T> run(int ranks, RankFunction<T> body) {
    return of(ranks).run(body);
  }

  /** Short for {@code Simulator.of(ranks).run(body)}; see {@link #run(RankBody)}. */
  public static void run(int ranks, RankBody body) {
    of(ranks).run(body);
  }

  /** Short for {@code Simulator.of(ranks).runWithResults(body)}. */
  public static <T> List<T> runWithResults(int ranks, RankFunction<T> body) {
    return of(ranks).run(body);
  }

  /**
   * {@link #run(RankFunction)} under a name with no overload, for Kotlin, which takes a lambda for
   * a {@link RankBody} and drops the results.
   */
  public <T> List<T> runWithResults(RankFunction<T> body) {
    return run(body);
  }

  /**
   * Runs the body on every rank.
   *
   * @return the ranks' results, by rank
   * @throws SimulationFailure if a rank throws, aborts or crashes, or the ranks cannot go on
   */
  public <T> List<T> run(RankFunction<T> body) {
    return run(SeededChoices.forRun(setup.seed), body);
  }

  /**
   * Like {@link #run(RankFunction)}, without results. Java takes {@code comm -> comm.barrier()} for
   * a function, and then misses its result. Put such a body in braces, or name the type: {@code
   * (Communicator comm) -> comm.barrier()}.
   */
  public void run(RankBody body) {
    run(withoutResult(body));
  }

  @SuppressWarnings("unchecked") // The results are the body's.
  <T> List<T> run(Choices choices, RankFunction<T> body) {
    Simulation simulation =
        new Simulation(setup, Mode.PLAIN, choices, Tracing.OFF, Simulation.program(body));
    return orThrow(simulation.run()).ranks.stream().map(rank -> (T) rank.result).toList();
  }

  /**
   * Runs the body as it would go on the {@linkplain #network network}: small messages are buffered,
   * and everything happens in the order of virtual time. The seed plays no part.
   *
   * @return when the last rank finishes
   */
  public Duration predict(RankBody body) {
    return Duration.ofNanos(
        orThrow(timed(Tracing.OFF, Simulation.program(withoutResult(body)))).endNanos());
  }

  /** This simulator with another seed. */
  public Simulator seed(long seed) {
    return with(changed -> changed.seed = seed);
  }

  /** This simulator with a setting, such as {@code tutti.chunk}. System properties do not apply. */
  public Simulator setting(String name, String value) {
    requireNonNull(name, "Simulator.setting: the name is null");
    requireNonNull(value, "Simulator.setting: the value of " + name + " is null");
    Map<String, String> settings = new HashMap<>(setup.settings);
    settings.put(name, value);
    try {
      var _ = Tuning.of(settings);
    } catch (TuttiException e) {
      throw new IllegalArgumentException("Simulator.setting: " + e.getMessage(), e);
    }
    return with(changed -> changed.settings = settings);
  }

  /** This simulator with other hosts, and other costs for messages. */
  public Simulator network(Network network) {
    requireNonNull(network, "Simulator.network: the network is null");
    return with(changed -> changed.network = network);
  }

  /** This simulator with crashes, slow ranks or held links. */
  public Simulator faults(Faults faults) {
    requireNonNull(faults, "Simulator.faults: the faults are null");
    faults.requireRanksBelow(setup.ranks);
    return with(changed -> changed.faults = faults.plan());
  }

  /**
   * This simulator with another limit, 200,000 at first, on how often ranks may test or probe in
   * vain while nothing else happens.
   */
  public Simulator pollBudget(long polls) {
    require(polls >= 1, "the poll budget " + polls + " is below 1");
    return with(changed -> changed.pollBudget = polls);
  }

  /**
   * This simulator with another limit, 5 seconds at first, on how long the running rank may wait
   * for a lock or class initialiser that another rank is inside. Computing has no limit.
   */
  public Simulator stallLimit(Duration limit) {
    requireNonNull(limit, "Simulator.stallLimit: the limit is null");
    require(limit.isPositive(), "the stall limit " + limit + " is not positive");
    return with(changed -> changed.stallLimit = limit);
  }

  Simulation timed(Tracing tracing, Simulation.Program program) {
    return new Simulation(setup, Mode.TIMED, FixedChoices.BUFFERED, tracing, program).run();
  }

  static RankFunction<Boolean> withoutResult(RankBody body) {
    requireNonNull(body, "the body is null");
    return comm -> {
      body.run(comm);
      return true;
    };
  }

  private static Simulation orThrow(Simulation ended) {
    Optional<SimulationFailure> problem = ended.outcome.problem().map(SimulationFailure::new);
    Optional<SimulationFailure> crash = ended.outcome.crash().map(SimulationFailure::new);
    crash.ifPresent(failure -> problem.ifPresent(failure::addSuppressed));
    if (crash.isPresent() || problem.isPresent()) {
      throw crash.or(() -> problem).orElseThrow();
    }
    return ended;
  }

  private Simulator with(Consumer<Setup> change) {
    Setup changed = setup.copy();
    change.accept(changed);
    return new Simulator(changed);
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException("Simulator: " + problem);
    }
  }
}
