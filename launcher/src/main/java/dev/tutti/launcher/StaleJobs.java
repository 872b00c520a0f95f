package dev.tutti.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;

/** Clears away the directories of jobs whose launcher and ranks were all killed. */
final class StaleJobs {
  /** A directory with no lock file is being made, unless it is older than this. */
  private static final Duration TIME_TO_LOCK = Duration.ofMinutes(10);

  private StaleJobs() {}

  /** Returns whether the parent could be listed. No job depends on that. */
  static boolean sweep(Path parent, UserPrincipal user) {
    try (DirectoryStream<Path> jobs = Files.newDirectoryStream(parent, JobDirectory.PREFIX + "*")) {
      for (Path directory : jobs) {
        if (isStale(directory, user)) {
          JobDirectory.remove(directory);
        }
      }
      return true;
    } catch (IOException | DirectoryIteratorException e) {
      return false;
    }
  }

  private static boolean isStale(Path directory, UserPrincipal user) {
    try {
      if (String.valueOf(directory.getFileName()).startsWith(JobDirectory.OWN_PREFIX)
          || !Files.isDirectory(directory, NOFOLLOW_LINKS)
          || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(user)) {
        return false;
      }
      if (Files.exists(JobDirectory.lockFile(directory))) {
        return JobDirectory.isUnlocked(directory);
      }
      Instant changed = Files.getLastModifiedTime(directory).toInstant();
      return changed.plus(TIME_TO_LOCK).isBefore(Instant.now());
    } catch (IOException | OverlappingFileLockException e) {
      return false; // Someone else is removing it.
    }
  }
}
