package dev.tutti.launcher.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Clears away the directories of jobs whose launcher and ranks were all killed. */
public final class StaleJobs {
  /** A directory with no lock file is being made, unless it is older than this. */
  private static final Duration TIME_TO_LOCK = Duration.ofMinutes(10);

  private StaleJobs() {}

  /** Returns whether the parent could be listed. No job depends on that. */
  public static boolean sweep(Path parent, UserPrincipal user) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
      for (Path entry : entries) {
        removeIfStale(entry, user);
      }
      return true;
    } catch (IOException | DirectoryIteratorException e) {
      return false;
    }
  }

  private static void removeIfStale(Path directory, UserPrincipal user) {
    try {
      if (!isOursToJudge(directory, user)) {
        return;
      }
      if (Files.exists(JobDirectory.lockFile(directory))) {
        if (JobDirectory.isUnlocked(directory)) {
          JobDirectory.remove(directory);
        }
      } else if (isAbandonedShell(directory)) {
        Files.deleteIfExists(JobDirectory.newLockFile(directory));
        Files.delete(directory);
      }
    } catch (IOException | UncheckedIOException | OverlappingFileLockException e) {
      // Someone else is removing it.
    }
  }

  // On a shared file system, another host's lock may not show here. No other host sees a tmpfs, so
  // there another name is that of a container.
  private static boolean isOursToJudge(Path directory, UserPrincipal user) throws IOException {
    String name = String.valueOf(directory.getFileName());
    return JobName.isGenerated(name)
        && !name.startsWith(JobName.OWN_PREFIX)
        && Files.isDirectory(directory, NOFOLLOW_LINKS)
        && Files.getOwner(directory, NOFOLLOW_LINKS).equals(user)
        && (name.startsWith(JobName.HOST_PREFIX)
            || Files.getFileStore(directory).type().equals("tmpfs"));
  }

  /** Whether it is all that a launcher leaves before it has a lock file, or after. */
  private static boolean isAbandonedShell(Path directory) throws IOException {
    Instant changed = Files.getLastModifiedTime(directory).toInstant();
    try (Stream<Path> files = Files.list(directory)) {
      return changed.plus(TIME_TO_LOCK).isBefore(Instant.now())
          && files.allMatch(JobDirectory.newLockFile(directory)::equals);
    }
  }
}
