package dev.tutti.launcher;

import dev.tutti.launcher.files.FailureFile;
import dev.tutti.launcher.files.JobDirectory;
import dev.tutti.spi.Unstable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Ends this process, and removes the job's files, if the launcher dies without doing so. */
@Unstable
public final class LauncherWatch {
  // It polls, because a thread that is blocked on a file lock delays the JVM's exit by 300 ms.
  private static final Duration PERIOD = Duration.ofMillis(200);

  private static final Duration TIME_TO_PRINT = Duration.ofMillis(200);

  private LauncherWatch() {}

  /** Watches the launcher of a job directory. It must run on this machine. */
  public static void start(Path directory) {
    Thread.ofPlatform().daemon().name("tutti-launcher-watch").start(() -> watch(directory));
  }

  private static void watch(Path directory) {
    while (!isOrphaned(directory)) {
      LockSupport.parkNanos(PERIOD.toNanos());
      Thread.interrupted(); // The program may interrupt threads that are not its own.
    }
    try {
      Descendants.kill();
      Path lock = JobDirectory.lockFile(directory);
      if (Files.notExists(lock)) {
        // On another thread, because the stream's reader may be stalled.
        Thread.ofPlatform().daemon().start(() -> explain(lock)).join(TIME_TO_PRINT);
      }
      // This process may have made files after another rank had removed the directory.
      if (Files.exists(lock) || !new FailureFile(directory).exists()) {
        JobDirectory.remove(directory);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  // Not through System.err, which the program may have locked or replaced.
  private static void explain(Path lock) {
    String line =
        "tutti: process %d halts, because its launcher's lock file %s was removed%n"
            .formatted(ProcessHandle.current().pid(), lock);
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, System.err.charset())
        .print(line);
  }

  private static boolean isOrphaned(Path directory) {
    try {
      return Files.notExists(JobDirectory.lockFile(directory))
          || JobDirectory.isUnlocked(directory);
    } catch (IOException | OutOfMemoryError e) {
      return false; // Memory or file descriptors are short, which says nothing about the launcher.
    }
  }
}
