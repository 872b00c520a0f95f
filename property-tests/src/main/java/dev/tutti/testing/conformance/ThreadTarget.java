package dev.tutti.testing.conformance;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tutti.Communicator;
import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Transport;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Script;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntFunction;

/** Runs each program on new threads and new transports. */
@SuppressWarnings("deprecation") // It checks transports that were written for that interface.
record ThreadTarget(IntFunction<List<? extends Transport>> connect) implements Target {
  @Override
  public RunResult run(Program program, Duration limit) {
    List<? extends Transport> transports = connect.apply(program.ranks());
    if (transports.size() != program.ranks()) {
      throw new IllegalArgumentException(
          "Target.threads: %d transports for %d ranks"
              .formatted(transports.size(), program.ranks()));
    }
    Script script = new Script(program);
    EngineSettings settings = EngineSettings.of(program.settings());
    BlockingQueue<RunResult> ended = new LinkedBlockingQueue<>();
    List<Thread> threads = new ArrayList<>();
    try {
      for (Transport transport : transports) {
        threads.add(
            Thread.ofPlatform()
                .daemon()
                .name("conform-rank-" + transport.rank())
                .start(() -> ended.add(runRank(transport, settings, script))));
      }
      return collect(ended, program.ranks(), limit);
    } catch (InterruptedException e) {
      throw Interruption.rethrown();
    } finally {
      threads.forEach(Thread::interrupt);
    }
  }

  private static RunResult collect(BlockingQueue<RunResult> ended, int ranks, Duration limit)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < ranks; i++) {
      RunResult result = ended.poll(deadline - System.nanoTime(), NANOSECONDS);
      if (result == null) {
        return RunResult.hung("the program", limit);
      }
      if (result.kind() == RunResult.Kind.CRASHED) {
        return result;
      }
      result.detail().lines().forEach(faults::add);
    }
    return RunResult.of(faults.stream().sorted().toList());
  }

  private static RunResult runRank(Transport transport, EngineSettings settings, Script script) {
    try {
      Communicator world = new Engine(interruptible(transport), settings).openSession().world();
      List<String> faults = script.run(world);
      world.close();
      return RunResult.of(faults);
    } catch (Throwable cause) {
      return new RunResult(
          RunResult.Kind.CRASHED, Failure.thrown(transport.rank(), cause).report());
    }
  }

  /** The engine waits through interrupts, so the ranks of a failed program would never end. */
  private static Transport interruptible(Transport transport) {
    return (Transport)
        Proxy.newProxyInstance(
            Transport.class.getClassLoader(),
            new Class<?>[] {Transport.class},
            (_, method, arguments) -> {
              if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the program was abandoned");
              }
              try {
                return method.invoke(transport, arguments);
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
  }
}
