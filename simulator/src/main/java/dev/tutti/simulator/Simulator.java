package dev.tutti.simulator;

import dev.tutti.RankBody;
import dev.tutti.engine.EngineSettings;
import dev.tutti.spi.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs all ranks of a program in this JVM, one at a time, in an order that a seed decides. The same
 * program and seed give the same run. Runs share nothing, so many can go side by side.
 *
 * <p>Seed 0, the default, is the strictest: no send returns before its receive has started, and
 * every collective synchronises. Other seeds relax both by different amounts.
 *
 * <p>Ranks share static fields. A simulator is immutable.
 */
@SuppressWarnings("overloads") // See RankFunction.
public final class Simulator {
  /** The most ranks in one run. */
  public static final int MAX_RANKS = 1 << 20;

  private static final Duration DEFAULT_STALL_LIMIT = Duration.ofSeconds(5);

  private final int ranks;
  private final long seed;
  private final Map<String, String> settings;
  private final EngineSettings engineSettings;
  private final Duration stallLimit;

  private Simulator(int ranks, long seed, Map<String, String> settings, Duration stallLimit) {
    this.ranks = ranks;
    this.seed = seed;
    this.settings = settings;
    this.engineSettings = EngineSettings.of(settings);
    this.stallLimit = stallLimit;
  }

  /** A simulator of so many ranks, with seed 0 and the default settings. */
  public static Simulator of(int ranks) {
    if (ranks < 1 || ranks > MAX_RANKS) {
      throw new IllegalArgumentException(
          "Simulator: the rank count %d is outside 1..%d".formatted(ranks, MAX_RANKS));
    }
    return new Simulator(ranks, 0, Map.of(), DEFAULT_STALL_LIMIT);
  }

  /** Short for {@code Simulator.of(ranks).run(body)}. */
  public static <T> List<T> run(int ranks, RankFunction<T> body) {
    return of(ranks).run(body);
  }

  /** Short for {@code Simulator.of(ranks).run(body)}. */
  public static void run(int ranks, RankBody body) {
    of(ranks).run(body);
  }

  /**
   * Runs the body on every rank.
   *
   * @return the ranks' results, by rank
   * @throws SimulationFailure if a rank throws or aborts, or the ranks deadlock
   */
  public <T> List<T> run(RankFunction<T> body) {
    return run(new SeededChoices(seed), body);
  }

  /** Like {@link #run(RankFunction)}, without results. */
  public void run(RankBody body) {
    run(
        new SeededChoices(seed),
        comm -> {
          body.run(comm);
          return true;
        });
  }

  <T> List<T> run(Choices choices, RankFunction<T> body) {
    List<T> results = new ArrayList<>(Collections.nCopies(ranks, null));
    simulate(
        choices,
        rank -> {
          Session session = rank.engine.openSession();
          results.set(rank.number, body.apply(session.world()));
          session.world().close();
        });
    return Collections.unmodifiableList(results);
  }

  /** This simulator with another seed. */
  public Simulator seed(long seed) {
    return new Simulator(ranks, seed, settings, stallLimit);
  }

  /** This simulator with a setting, such as {@code tutti.chunk}. System properties do not apply. */
  public Simulator setting(String name, String value) {
    Map<String, String> changed = new HashMap<>(settings);
    changed.put(name, value);
    return new Simulator(ranks, seed, changed, stallLimit);
  }

  /**
   * This simulator with another limit, 5 seconds at first, on how long the running rank may wait
   * for a lock or class initialiser that another rank is inside. Computing has no limit.
   */
  public Simulator stallLimit(Duration limit) {
    if (!limit.isPositive()) {
      throw new IllegalArgumentException(
          "Simulator: the stall limit " + limit + " is not positive");
    }
    return new Simulator(ranks, seed, settings, limit);
  }

  void simulate(Choices choices, Simulation.Program program) {
    new Simulation(ranks, choices, engineSettings, program).run(stallLimit);
  }
}
