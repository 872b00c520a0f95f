package dev.tutti.simulator;

import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Failure;
import dev.tutti.simulator.choice.SeededChoices;
import dev.tutti.simulator.job.JobProperties;
import dev.tutti.simulator.job.MainProgram;
import dev.tutti.simulator.job.RankStreams;
import dev.tutti.simulator.job.StandIns;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.run.Rank;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.spi.Unstable;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The process behind {@code tutti run -t sim} and {@code tutti check}: runs a program's main method
 * once per rank, each with its own copy of the program's classes. Not for programs to call.
 */
@Unstable
public final class SimulatedJob {
  private static final int USAGE_STATUS = 2;
  private static final Duration TIME_BEFORE_NOTICE = Duration.ofSeconds(20);

  private SimulatedJob() {}

  /** Takes the rank count, the program's class path, its main class, and its arguments. */
  public static void main(String[] args) {
    System.exit(run(args));
  }

  /** Like {@link #main}, but returns the exit status. */
  public static int run(String[] args) {
    try {
      Simulator simulator = JobProperties.simulator(Integer.parseInt(args[0]));
      boolean checks = JobProperties.checks();
      MainProgram program =
          new MainProgram(args[1], args[2], List.of(args).subList(3, args.length), checks);
      Thread.setDefaultUncaughtExceptionHandler(SimulatedJob::uncaught);
      return checks ? check(simulator, program) : runOnce(simulator, program);
    } catch (OutOfMemoryError e) {
      System.err.println(
          "tutti: all ranks share one JVM, and it ran out of memory; give it more, as in -J-Xmx8g");
      return USAGE_STATUS;
    } catch (SimulationFailure e) {
      System.err.println(e.getMessage());
      return e.exitStatus();
    } catch (IOException e) {
      System.err.println("tutti: cannot write the trace: " + e);
      return USAGE_STATUS;
    } catch (IllegalArgumentException | TuttiException e) {
      System.err.println("tutti: " + e.getMessage());
      return USAGE_STATUS;
    }
  }

  /** Stands in for {@link System#exit} in the program's classes, and ends only the calling rank. */
  public static void exit(int status) {
    StandIns.exit(status);
  }

  /** Stands in for {@link Runtime#exit} and {@link Runtime#halt}. */
  public static void exit(Runtime unused, int status) {
    exit(status);
  }

  /** When a run is over, a rank's other threads unwind too. */
  private static void uncaught(Thread thread, Throwable cause) {
    Rank rank = Rank.current();
    if (!(cause instanceof Unwind) && (rank == null || !rank.failIfChecked(cause))) {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      cause.printStackTrace();
    }
  }

  private static int runOnce(Simulator simulator, Simulation.Program program) throws IOException {
    boolean timed = JobProperties.predicts();
    Tracing tracing = JobProperties.traces() ? Tracing.START : Tracing.OFF;
    Simulation simulation;
    try (var _ = RankStreams.ofRun(JobProperties.labels())) {
      simulation =
          timed
              ? simulator.timed(tracing, program)
              : new Simulation(
                      simulator.setup,
                      Mode.PLAIN,
                      SeededChoices.forRun(simulator.setup.seed),
                      tracing,
                      program)
                  .run();
    }
    Problem problem = simulation.outcome.problem().orElse(null);
    try {
      if (tracing != Tracing.OFF) {
        JobProperties.write(simulation.trace(problem, List.of(), ""));
      }
    } finally {
      if (problem != null) {
        System.err.println(failureOf(problem).report());
      } else if (timed) {
        System.err.printf(
            Locale.ROOT, "predicted run time: %.9f s%n", (double) simulation.endNanos() / 1e9);
      }
    }
    return problem == null ? 0 : problem.exitStatus();
  }

  /** What the job would have failed with on another transport. */
  private static Failure failureOf(Problem problem) {
    Throwable cause = problem.cause();
    return cause != null && problem.kind() == Finding.Kind.COLLECTIVE_MISMATCH
        ? Failure.thrown(problem.sites().getFirst().rank(), cause)
        : new Failure(problem.exitStatus(), problem.description(), Optional.ofNullable(cause));
  }

  private static Thread sayIfSlow(PrintStream err) {
    return Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try {
            Thread.sleep(TIME_BEFORE_NOTICE);
            err.println("tutti: still searching; --schedules K or --seconds S sets a limit");
          } catch (InterruptedException ended) {
            // The search was quick.
          }
        });
  }

  private static int check(Simulator simulator, Simulation.Program program) throws IOException {
    Checker checker = JobProperties.checker(simulator);
    Optional<String> token = JobProperties.replayToken();
    Verdict verdict;
    Thread notice = token.isPresent() ? null : sayIfSlow(System.err);
    try (var _ =
        RankStreams.ofChecker(
            token.isPresent(), JobProperties.labels(), JobProperties.compares())) {
      verdict =
          token.isPresent()
              ? checker.replayProgram(token.get(), program)
              : checker.checkProgram(program);
    } finally {
      if (notice != null) {
        notice.interrupt();
      }
    }
    try {
      // First, since the job is ended when the reader of its output, such as head, has had enough.
      if (JobProperties.traces()) {
        JobProperties.write(verdict.trace());
      }
    } finally {
      print(verdict, /* withToken= */ token.isEmpty());
    }
    return verdict.finding().isPresent() ? 1 : 0;
  }

  private static void print(Verdict verdict, boolean withToken) {
    System.out.println(verdict.withoutToken());
    verdict
        .finding()
        .filter(found -> found.kind() == Finding.Kind.EXCEPTION)
        .flatMap(Finding::cause)
        .ifPresent(cause -> cause.printStackTrace(System.out));
    if (withToken && verdict.finding().isPresent()) {
      System.out.println(
          "To replay it, add before the program's name: --replay "
              + verdict.finding().get().token());
    }
  }
}
