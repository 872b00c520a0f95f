package dev.tutti.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A job's private directory. A file in it is locked for as long as the launcher lives. */
final class JobDirectory implements AutoCloseable {
  static final String PREFIX = "tutti-job-";

  /** How the names of this process's directories start. */
  static final String OWN_PREFIX = ownPrefix();

  private static final int REMOVAL_ATTEMPTS = 10;

  private final Path path;
  private final FileChannel lock;

  private JobDirectory(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  static JobDirectory createIn(Path parent) throws IOException {
    // A temporary directory has mode 0700, and its name ends with a SecureRandom number.
    Path path = Files.createTempDirectory(parent.toAbsolutePath(), OWN_PREFIX);
    try {
      return new JobDirectory(path, lock(path));
    } catch (IOException e) {
      remove(path);
      throw e;
    }
  }

  static Path lockFile(Path directory) {
    return directory.resolve("launcher.lock");
  }

  /** Never call this in the directory's own launcher: closing the file would drop its lock. */
  static boolean isUnlocked(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(lockFile(directory), READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true) != null;
    }
  }

  /** Removes what it can, while others may be adding or removing files too. */
  static boolean remove(Path directory) {
    for (int attempt = 0; attempt < REMOVAL_ATTEMPTS; attempt++) {
      if (tryToRemove(directory) || Files.notExists(directory, NOFOLLOW_LINKS)) {
        return true;
      }
    }
    return false;
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (!remove(path)) {
        throw new IOException("cannot remove the job directory " + path);
      }
    }
  }

  // The file gets its name only once it is locked, or another launcher could take it for stale.
  private static FileChannel lock(Path directory) throws IOException {
    Path unnamed = directory.resolve("launcher.new");
    FileChannel channel = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    try {
      channel.lock();
      Files.move(unnamed, lockFile(directory), StandardCopyOption.ATOMIC_MOVE);
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  // The lock file goes last, so that a half-removed directory is still recognised as stale.
  private static boolean tryToRemove(Path directory) {
    List<Path> last = List.of(lockFile(directory), directory);
    try (Stream<Path> tree = Files.walk(directory)) {
      Stream<Path> first =
          tree.filter(file -> !last.contains(file)).sorted(Comparator.reverseOrder());
      for (Path file : Stream.concat(first, last.stream()).toList()) {
        Files.deleteIfExists(file);
      }
      return true;
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }

  // With the start time, because in containers every launcher may have the same process id.
  private static String ownPrefix() {
    ProcessHandle self = ProcessHandle.current();
    long started = self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
    return PREFIX + self.pid() + "-" + Long.toString(started, Character.MAX_RADIX) + "-";
  }
}
