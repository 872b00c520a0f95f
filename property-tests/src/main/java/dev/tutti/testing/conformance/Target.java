package dev.tutti.testing.conformance;

import dev.tutti.engine.spi.Transport;
import dev.tutti.launcher.JobSpec;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Script;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Where programs run, one at a time. It stays usable whatever becomes of a program. */
@FunctionalInterface
public interface Target extends AutoCloseable {
  /** The simulator, in this JVM. A program's seed decides its schedule. */
  static Target simulator() {
    return new SimulatorTarget(UnaryOperator.identity());
  }

  /** The simulator, with ranks that run programs their own way. */
  static Target simulator(Script.Runner runner) {
    return new SimulatorTarget(runner);
  }

  /** So many processes of a transport that has a launcher, with this JVM's class path. */
  static Target processes(int ranks, String transport) {
    return processes(JobSpec.of(ranks, transport, Worker.class.getName()));
  }

  /**
   * The processes of a job whose program is {@link Worker}. They start with the first program and
   * serve all the others, unless one crashes or hangs.
   */
  static Target processes(JobSpec job) {
    return processes(job, _ -> false);
  }

  /**
   * The same, for ranks that print something of their own.
   *
   * @param claims is shown each line that they print, on any thread, and says whether it took it
   */
  static Target processes(JobSpec job, Predicate<String> claims) {
    return new ProcessPool(job, claims);
  }

  /**
   * A thread for each rank, for a transport that has no launcher yet.
   *
   * @param connect makes the connected transports of a new job of so many ranks, in rank order
   */
  @SuppressWarnings("deprecation") // It is for transports from outside Tutti.
  static Target threads(IntFunction<List<? extends Transport>> connect) {
    return new ThreadTarget(connect);
  }

  /**
   * Runs a program, and gives up after the limit.
   *
   * @throws dev.tutti.launcher.LaunchException if the transport lacks a prerequisite
   */
  RunResult run(Program program, Duration limit);

  /**
   * Ends all ranks.
   *
   * @throws dev.tutti.TuttiException if they fail to end cleanly
   */
  @Override
  default void close() {}
}
