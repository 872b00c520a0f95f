package dev.tutti.testing.conformance;

import dev.tutti.engine.EngineSettings;
import dev.tutti.testing.program.Program;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * The conformance suite: the programs of consecutive seeds. It is immutable.
 *
 * {@snippet :
 * // Not run: it starts processes.
 * Conformance.upTo(2).cases(20).check(Target.processes(2, "shm"));
 * }
 */
public final class Conformance {
  /** How many programs run, unless {@link #cases} says otherwise. */
  public static final int DEFAULT_CASES = 300;

  /** How long a program may take, unless {@link #limit} says otherwise. */
  public static final Duration DEFAULT_LIMIT = Duration.ofSeconds(30);

  private final int ranks;
  private final int cases;
  private final long seed;
  private final Duration limit;
  private final Map<String, String> fixed;

  private Conformance(int ranks, int cases, long seed, Duration limit, Map<String, String> fixed) {
    this.ranks = atLeastOne("ranks", ranks);
    this.cases = atLeastOne("cases", cases);
    this.seed = seed;
    this.limit = limit;
    this.fixed = Map.copyOf(fixed);
  }

  /** Programs of 1 to so many ranks, from seed 1 on. */
  public static Conformance upTo(int ranks) {
    return new Conformance(ranks, DEFAULT_CASES, 1, DEFAULT_LIMIT, Map.of());
  }

  /** This suite with another number of programs. */
  public Conformance cases(int cases) {
    return new Conformance(ranks, cases, seed, limit, fixed);
  }

  /** This suite with another seed for the first program. */
  public Conformance seed(long seed) {
    return new Conformance(ranks, cases, seed, limit, fixed);
  }

  /** This suite with another time after which a program counts as hung. */
  public Conformance limit(Duration limit) {
    if (!limit.isPositive()) {
      throw new IllegalArgumentException("conform: the time limit " + limit + " is not positive");
    }
    return new Conformance(ranks, cases, seed, limit, fixed);
  }

  /** This suite with engine settings, such as {@code tutti.chunk}, that every program gets. */
  public Conformance fixing(Map<String, String> settings) {
    var _ = EngineSettings.of(settings);
    return new Conformance(ranks, cases, seed, limit, settings);
  }

  /**
   * Runs the programs, and closes the target.
   *
   * @throws AssertionError with the shrunk program, if one fails
   */
  public void check(Target target) {
    try (target) {
      Optional<Counterexample> found = search(target, _ -> {});
      if (found.isPresent()) {
        throw new AssertionError(found.get().toString());
      }
    }
  }

  /**
   * Runs the programs until one fails, and shrinks that.
   *
   * @param progress hears how many have passed, after each
   */
  public Optional<Counterexample> search(Target target, IntConsumer progress) {
    Target configured = (program, time) -> target.run(withFixedSettings(program), time);
    for (int passed = 0; passed < cases; passed++) {
      Program program = Program.generate(seed + passed, ranks);
      RunResult result = configured.run(program, limit);
      if (!result.passed()) {
        Counterexample found = ProgramShrinker.shrink(configured, program, result, limit);
        return Optional.of(
            new Counterexample(
                program, withFixedSettings(found.shrunk()), found.result(), found.runs()));
      }
      progress.accept(passed + 1);
    }
    return Optional.empty();
  }

  private Program withFixedSettings(Program program) {
    Map<String, String> settings = new HashMap<>(program.settings());
    settings.putAll(fixed);
    return program.withSettings(settings);
  }

  private static int atLeastOne(String what, int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "conform: the number of %s is %d, but must be at least 1".formatted(what, count));
    }
    return count;
  }
}
