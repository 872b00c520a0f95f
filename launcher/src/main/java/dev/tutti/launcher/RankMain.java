package dev.tutti.launcher;

import dev.tutti.launcher.files.RankProperties;
import dev.tutti.launcher.process.OwnExit;
import dev.tutti.spi.MainMethod;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The main class of every JVM in a job. Its arguments are the real main class and that one's. */
final class RankMain {
  private RankMain() {}

  /** Returns when the program's main does, so that the JVM waits for its other threads. */
  public static void main(String[] args) throws Throwable {
    Path directory = Path.of(System.getProperty(RankProperties.DIRECTORY));
    LauncherWatch.start(directory);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OwnExit.atShutdown(directory)));
    Optional<LaunchedRank> rank = LaunchedRank.ofThisProcess();
    if (rank.isPresent()) {
      RankWatch.start(rank.get().rank());
    }
    try {
      MainMethod.of(args[0], ClassLoader.getSystemClassLoader())
          .invoke(List.of(args).subList(1, args.length));
    } catch (Throwable cause) {
      if (rank.isEmpty()) {
        throw cause;
      }
      rank.get().fail(cause);
    }
  }
}
