package dev.tutti.launcher.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A job's private directory. A file in it is locked for as long as the launcher lives. */
public final class JobDirectory implements Closeable {
  private static final int REMOVAL_ATTEMPTS = 10;

  /** Deletes a file or an empty directory, if it exists. */
  public interface Eraser {
    void erase(Path file) throws IOException;
  }

  private final Path path;
  private final FileChannel lock;

  private JobDirectory(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  public static JobDirectory createIn(Path parent) throws IOException {
    // A temporary directory has mode 0700, and its name ends with a SecureRandom number.
    Path path = Files.createTempDirectory(parent.toAbsolutePath(), JobName.OWN_PREFIX);
    try {
      return new JobDirectory(path, lock(path));
    } catch (IOException e) {
      remove(path);
      throw e;
    }
  }

  public static Path lockFile(Path directory) {
    return directory.resolve("launcher.lock");
  }

  /** The lock file's name until it is locked. */
  static Path newLockFile(Path directory) {
    return directory.resolve("launcher.new");
  }

  /** Never call this in the directory's own launcher: closing the file would drop its lock. */
  public static boolean isUnlocked(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(lockFile(directory), READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true) != null;
    }
  }

  /** Removes what it can, while others may be adding or removing files too. */
  public static void remove(Path directory) {
    try {
      remove(directory, () -> {}, Files::deleteIfExists);
    } catch (IOException e) {
      // A later job's sweep tries again.
    }
  }

  public Path path() {
    return path;
  }

  /** Removes the directory and frees the lock. */
  @Override
  public void close() throws IOException {
    close(Files::deleteIfExists);
  }

  void close(Eraser eraser) throws IOException {
    try (lock) {
      remove(path, lock, eraser);
    }
  }

  // The file gets its name only once it is locked, or another launcher could take it for stale.
  private static FileChannel lock(Path directory) throws IOException {
    Path unnamed = newLockFile(directory);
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

  // The lock file goes last, so that a half-removed directory is still recognised as stale. It is
  // closed first, because NFS only renames an open file, and the directory would not be empty.
  private static void remove(Path directory, Closeable lock, Eraser eraser) throws IOException {
    for (int attempt = 1; !Files.notExists(directory, NOFOLLOW_LINKS); attempt++) {
      try {
        for (Path file : contents(directory)) {
          eraser.erase(file);
        }
        lock.close();
        eraser.erase(lockFile(directory));
        eraser.erase(directory);
        return;
      } catch (IOException e) {
        if (attempt == REMOVAL_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** All but the lock file, the deepest first. */
  private static List<Path> contents(Path directory) throws IOException {
    List<Path> last = List.of(lockFile(directory), directory);
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.filter(file -> !last.contains(file)).sorted(Comparator.reverseOrder()).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
