package dev.tutti.mpi.launch;

import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Failure;
import dev.tutti.launcher.Descendants;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.LauncherWatch;
import dev.tutti.launcher.RankWatch;
import dev.tutti.mpi.rank.MpiProvider;
import dev.tutti.mpi.site.LaunchEnvironment;
import dev.tutti.spi.HostName;
import dev.tutti.spi.MainMethod;
import java.nio.file.Path;

/** The main class of the ranks that {@code tutti run -t mpi} starts. */
final class MpiRankMain {
  private MpiRankMain() {}

  public static void main(String[] args) {
    RankSettings orders = RankSettings.fromWords(args);
    String rank = LaunchEnvironment.current().rank();
    // Only here is the launcher's lock sure to be visible. When these ranks end, MPI ends the rest.
    if (orders.areFromThisHost()) {
      LauncherWatch.start(Path.of(orders.directory()));
      OpenMpiFiles.keepIn(Path.of(orders.directory()));
    }
    Runnable endOutput = MpiRankStreams.install(orders, Integer.parseInt(rank));
    GracefulExit.install(
        orders,
        Integer.parseInt(rank),
        () -> {
          Descendants.kill();
          endOutput.run();
        });
    RankWatch.start(Integer.parseInt(rank));
    Thread main = Thread.currentThread();
    try {
      find(orders).invoke(orders.arguments());
      // Any other thread that keeps the JVM alive may yet start MPI in its own way.
      if (Thread.getAllStackTraces().keySet().stream().filter(t -> !t.isDaemon()).count() == 1) {
        MpiProvider.joinIfAbsent();
      }
    } catch (Throwable cause) {
      // Once the program has joined the job, its thread has a handler that aborts it.
      if (!(main.getUncaughtExceptionHandler() instanceof ThreadGroup)) {
        main.getUncaughtExceptionHandler().uncaughtException(main, cause);
      }
      System.out.flush();
      // Before that, the transport throws only for what the installation lacks.
      if (cause instanceof TuttiException e && e.kind() == TuttiException.Kind.TRANSPORT) {
        System.err.println("tutti: rank " + rank + " cannot start MPI: " + e.getMessage());
        halt(LaunchException.STATUS);
      }
      System.err.println(Failure.thrown(Integer.parseInt(rank), cause).report());
      halt(1);
    }
  }

  private static void halt(int status) {
    try {
      Descendants.kill();
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private static MainMethod find(RankSettings orders) {
    try {
      return MainMethod.of(orders.mainClass(), ClassLoader.getSystemClassLoader());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          ("%s of host %s; every host needs the classes at the same path, so for a .java file"
                  + " name a shared folder with -Dtutti.dir=FOLDER")
              .formatted(e.getMessage(), HostName.ofThisMachine()),
          e);
    }
  }
}
