package dev.tutti.launcher.process;

import dev.tutti.launcher.Descendants;
import dev.tutti.launcher.files.RankProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An empty file by which a JVM says that it exits of its own will. Its parent could not otherwise
 * tell {@code System.exit(137)} from a death by signal 9.
 */
public final class OwnExit {
  private OwnExit() {}

  /** Ends a JVM of {@code Job.javaCommand}, and its descendants, without running shutdown hooks. */
  public static void halt(int status) {
    try {
      note(Path.of(System.getProperty(RankProperties.DIRECTORY)));
      Descendants.kill();
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  /**
   * For a shutdown hook. After a signal, the program's own hooks may still need the processes that
   * it has started, so those are left to the launcher.
   */
  public static void atShutdown(Path directory) {
    if (ReceivedSignals.count() == 0) {
      note(directory);
      Descendants.kill();
    }
  }

  private static void note(Path directory) {
    try {
      Files.createFile(file(directory, ProcessHandle.current().pid()));
    } catch (IOException gone) {
      // Only the wording of a report depends on it.
    }
  }

  public static boolean isNoted(Path directory, Process process) {
    return Files.exists(file(directory, process.pid()));
  }

  private static Path file(Path directory, long pid) {
    return directory.resolve("launcher.exit." + pid);
  }
}
