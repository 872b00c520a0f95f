package dev.tutti.mpi.launch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tutti.launcher.process.RankCache;
import dev.tutti.launcher.process.ReceivedSignals;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/**
 * A rank's side of the grace period. MPI's launchers kill the whole job as soon as they get SIGTERM
 * or one rank exits without finalising. So {@code tutti run} sends SIGUSR1, which they pass on to
 * every host, and a rank that has run its shutdown hooks leaves a file and waits for the others.
 */
final class GracefulExit {
  static final String SIGNAL = "USR1";

  /** Only the JDK's own classes can have code run after the program's shutdown hooks. */
  static final String JVM_OPTION = RankCache.EXPORT;

  /** The JDK runs ten slots in order, and the program's hooks in the second. */
  private static final int LAST_SLOT = 9;

  /** A batch system's own signal can reach the ranks before the one that is passed on. */
  private static final long REQUEST_MILLIS = 1000;

  private static final Duration TIME_TO_BE_KILLED = Duration.ofSeconds(1);
  private static final int TERMINATED = 128 + 15;

  private final RankSettings orders;
  private final int rank;
  private final Runnable afterHooks;
  private final CountDownLatch requested = new CountDownLatch(1);

  private GracefulExit(RankSettings orders, int rank, Runnable afterHooks) {
    this.orders = orders;
    this.rank = rank;
    this.afterHooks = afterHooks;
  }

  /** Handles the signal, and has {@code afterHooks} run at every exit that runs hooks. */
  static void install(RankSettings orders, int rank, Runnable afterHooks) {
    GracefulExit exit = new GracefulExit(orders, rank, afterHooks);
    try {
      runLast(exit::finish);
      onSignal(exit::begin);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("rank " + rank + " cannot prepare its shutdown", e);
    }
  }

  /** Never true if a rank's host does not share the job directory. */
  static boolean haveAllRunHooks(Path directory, int ranks) {
    return IntStream.range(0, ranks).allMatch(rank -> Files.exists(doneFile(directory, rank)));
  }

  private static Path doneFile(Path directory, int rank) {
    return directory.resolve("mpi.done." + rank);
  }

  private void begin() {
    requested.countDown();
    System.exit(TERMINATED);
  }

  private void finish() {
    afterHooks.run();
    Path directory = Path.of(orders.directory());
    try {
      Files.createFile(doneFile(directory, rank));
    } catch (IOException notShared) {
      // The launcher then waits for the whole grace period.
    }
    try {
      if (ReceivedSignals.count() > 0 && requested.await(REQUEST_MILLIS, MILLISECONDS)) {
        long end = System.nanoTime() + orders.grace().toNanos();
        // The launcher cannot kill the ranks of a job that Slurm is already cancelling.
        for (boolean isOver = false; !isOver; Thread.sleep(TIME_TO_BE_KILLED)) {
          isOver = System.nanoTime() - end > 0 || haveAllRunHooks(directory, orders.ranks());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void runLast(Runnable hook) throws ReflectiveOperationException {
    Object access =
        Class.forName("jdk.internal.access.SharedSecrets")
            .getMethod("getJavaLangAccess")
            .invoke(null);
    Class.forName("jdk.internal.access.JavaLangAccess")
        .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
        .invoke(access, LAST_SLOT, false, hook);
  }

  // By reflection, because the compiler's warning about sun.misc cannot be suppressed.
  private static void onSignal(Runnable action) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    InvocationHandler call =
        (_, _, _) -> {
          action.run();
          return null;
        };
    signal
        .getMethod("handle", signal, handler)
        .invoke(
            null,
            signal.getConstructor(String.class).newInstance(SIGNAL),
            Proxy.newProxyInstance(handler.getClassLoader(), new Class<?>[] {handler}, call));
  }
}
