package dev.tutti.simulator;

import dev.tutti.TuttiException;
import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Failure;
import dev.tutti.spi.MainMethod;
import java.util.List;
import java.util.Map;

/**
 * The process behind {@code tutti run -t sim}: runs a program's main method once per rank, each
 * with its own copy of the program's classes. Not for programs to call.
 */
public final class SimulatedJob {
  private static final String SEED = "tutti.seed";
  private static final int USAGE_STATUS = 2;

  private SimulatedJob() {}

  /** Takes the rank count, the program's class path, its main class, and its arguments. */
  public static void main(String[] args) {
    int status;
    try {
      status =
          run(
              Integer.parseInt(args[0]),
              new ProgramClasses(args[1]),
              args[2],
              List.of(args).subList(3, args.length));
    } catch (IllegalArgumentException | TuttiException e) {
      System.err.println("tutti: " + e.getMessage());
      status = USAGE_STATUS;
    }
    System.exit(status);
  }

  /** Stands in for {@link System#exit} in the program's classes, and ends only the calling rank. */
  public static void exit(int status) {
    Rank rank = Rank.current();
    if (rank == null) {
      System.err.println("a thread that belongs to no rank exited with status " + status);
      System.exit(1);
    } else {
      rank.simulation.exited(rank, status);
      throw new Unwind();
    }
  }

  /** Stands in for {@link Runtime#exit} and {@link Runtime#halt}. */
  public static void exit(Runtime unused, int status) {
    exit(status);
  }

  private static int run(
      int ranks, ProgramClasses classes, String mainClass, List<String> arguments) {
    Simulator simulator = Simulator.of(ranks);
    for (Map.Entry<String, String> setting : EngineSettings.systemProperties().entrySet()) {
      simulator = simulator.setting(setting.getKey(), setting.getValue());
    }
    SeededChoices choices = new SeededChoices(seed());
    try (var _ = new RankStreams(Boolean.getBoolean("tutti.label"))) {
      simulator.simulate(
          choices,
          rank -> {
            ClassLoader loader = classes.newLoader();
            Thread.currentThread().setContextClassLoader(loader);
            MainMethod.of(mainClass, loader).invoke(arguments);
          });
      return 0;
    } catch (SimulationFailure failure) {
      Throwable cause = failure.getCause();
      System.err.println(
          cause == null ? failure.getMessage() : Failure.thrown(failure.rank(), cause).report());
      return failure.exitStatus();
    }
  }

  private static long seed() {
    String text = System.getProperty(SEED, "0");
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(SEED + ": '" + text + "' is not a whole number", e);
    }
  }
}
