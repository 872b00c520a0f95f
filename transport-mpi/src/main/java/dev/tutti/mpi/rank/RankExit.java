package dev.tutti.mpi.rank;

import dev.tutti.TuttiException;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Failure;
import dev.tutti.launcher.process.ReceivedSignals;
import dev.tutti.mpi.host.ClusterHost;
import dev.tutti.mpi.protocol.MpiTransport;
import dev.tutti.sharedmemory.protocol.ChannelTransport;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** Ends a rank: finalises MPI after a clean run, and aborts the job after any other. */
final class RankExit {
  private static final Duration HEAD_START = Duration.ofSeconds(1);
  private static final Duration SIGNAL_CHECK = Duration.ofMillis(200);

  private final RankProcess process;
  private final RankEngine engine;
  private final MpiTransport transport;
  private final ClusterHost host;

  RankExit(RankProcess process, RankEngine engine, MpiTransport transport, ClusterHost host) {
    this.process = process;
    this.engine = engine;
    this.transport = transport;
    this.host = host;
  }

  /** For an MPI that Tutti initialised. */
  void finalizeAtExit(MainThread mpi) {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("main")) {
        abortIfItThrows(thread);
      }
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> atExit(mpi), "tutti-mpi-exit"));
  }

  /** Runs inside {@code MPI_Finalize}, so it must not throw. */
  void beforeFinalize() {
    try {
      engine.conclude();
      abortIfInSession("finalised MPI");
      host.rings().ifPresent(ChannelTransport::markExited);
      transport.close();
      process.finalized();
    } catch (RuntimeException | Error e) {
      throw process.abort(Failure.thrown(transport.rank(), e));
    }
  }

  private void abortIfItThrows(Thread main) {
    Thread.UncaughtExceptionHandler own = main.getUncaughtExceptionHandler();
    main.setUncaughtExceptionHandler((thread, cause) -> {
      // A thread group's handler would only print the cause a second time, without the rank.
      Thread.UncaughtExceptionHandler programs =
          own instanceof ThreadGroup ? Thread.getDefaultUncaughtExceptionHandler() : own;
      if (programs != null) {
        programs.uncaughtException(thread, cause);
      }
      try {
        letTheRealCauseGoFirst(cause);
      } catch (RuntimeException | Error e) {
        cause.addSuppressed(e);
      }
      throw process.abort(Failure.thrown(transport.rank(), cause));
    });
  }

  /**
   * An exception in a try-with-resources block closes the peer's communicator before it is printed,
   * and that close may be waiting to hear that this rank will not receive a send.
   */
  private void letTheRealCauseGoFirst(Throwable cause) {
    if (cause instanceof TuttiException e
        && e.kind() == TuttiException.Kind.PEER_FINISHED
        && !engine.isInSession()) {
      transport.linger(HEAD_START);
    }
  }

  private void atExit(MainThread mpi) {
    if (process.isRunning()) {
      engine.conclude();
    }
    // A signal means that the launcher is ending the job, and the peers will not come to finalise.
    if (!process.isRunning() || ReceivedSignals.count() > 0) {
      return;
    }
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    abortIfInSession(
        callerOf("java.lang.System.exit", stacks)
            .or(() -> callerOf("java.lang.Runtime.exit", stacks))
            .map(caller ->
                "called System.exit at %s:%d"
                    .formatted(caller.getFileName(), caller.getLineNumber()))
            .orElse("exited"));
    // On another thread, because the signal may also come while the peers are still at work.
    Thread finalizer = Thread.ofPlatform().daemon().start(mpi::finalizeMpi);
    try {
      while (!finalizer.join(SIGNAL_CHECK)) {
        if (ReceivedSignals.count() > 0) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void abortIfInSession(String deed) {
    if (engine.isInSession()) {
      String summary =
          "rank %d %s with its communicator still open".formatted(transport.rank(), deed);
      throw process.abort(new Failure(1, summary, Optional.empty()));
    }
  }

  /** The frame that called a method, on any thread. */
  private static Optional<StackTraceElement> callerOf(
      String method, Map<Thread, StackTraceElement[]> stacks) {
    return stacks.values().stream()
        .flatMap(stack ->
            Arrays.stream(stack)
                .dropWhile(f -> !(f.getClassName() + "." + f.getMethodName()).startsWith(method))
                .skip(1)
                .limit(1))
        .findFirst();
  }
}
