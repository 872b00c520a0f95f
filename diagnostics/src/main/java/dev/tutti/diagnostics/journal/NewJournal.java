package dev.tutti.diagnostics.journal;

import dev.tutti.diagnostics.journal.JournalException.Kind;
import dev.tutti.engine.version.Version;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folder of a job that is being recorded. No file in it is ever written twice. */
public final class NewJournal {
  private final Path folder;
  private final Entry.Job job;
  private final EntryWriter entries;
  private final boolean ownsFolder;

  private NewJournal(Path folder, Entry.Job job, EntryWriter entries, boolean ownsFolder) {
    this.folder = folder;
    this.job = job;
    this.entries = entries;
    this.ownsFolder = ownsFolder;
  }

  /** The version of Tutti that is running. */
  public static String thisRelease() {
    return Version.ofTutti();
  }

  /**
   * Claims a folder that is new or empty.
   *
   * @throws JournalException if it is neither, or cannot be written
   */
  public static NewJournal create(Path folder, int ranks) {
    if (ranks > Entries.MOST_RANKS) {
      throw new JournalException(
          Kind.UNAVAILABLE,
          "a journal holds up to %d ranks, not %d".formatted(Entries.MOST_RANKS, ranks));
    }
    Entry.Job job = new Entry.Job(ThreadLocalRandom.current().nextLong(), ranks, thisRelease());
    try {
      boolean isNew = !Files.exists(folder);
      if (isNew) {
        Files.createDirectories(folder.toAbsolutePath().resolve("..").normalize());
        Files.createDirectory(folder, onlyForUser(folder, "rwx------"));
      } else if (!isEmptyFolder(folder)) {
        throw new FileAlreadyExistsException(folder.toString());
      }
      EntryWriter entries = new EntryWriter(createFile(Journal.jobFile(folder)));
      NewJournal journal = new NewJournal(folder, job, entries, isNew);
      try {
        entries.write(job, List.of());
        entries.flush();
      } catch (IOException e) {
        journal.remove();
        throw e;
      }
      return journal;
    } catch (FileAlreadyExistsException e) {
      throw new JournalException(
          Kind.UNAVAILABLE,
          folder + " already exists, and a journal never overwrites; name a new or empty folder");
    } catch (IOException e) {
      throw new JournalException("cannot make the journal " + folder, e);
    }
  }

  /** Makes a rank's file. On a host that does not share the folder, it makes that too. */
  public static OutputStream createRankFile(Path folder, int rank) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, onlyForUser(folder, "rwx------"));
    }
    return createFile(Journal.rankFile(folder, rank));
  }

  /** What the ranks put in their files. */
  public long id() {
    return job.id();
  }

  /** Notes how the job ended. */
  public void end(int status) {
    List<Long> sizes =
        IntStream.range(0, job.ranks())
            .mapToObj(rank -> Journal.rankFile(folder, rank).toFile().length())
            .toList();
    try (entries) {
      entries.write(new Entry.Ended(status, sizes), List.of());
    } catch (IOException e) {
      throw new JournalException("cannot finish the journal " + folder, e);
    }
  }

  /** Removes the journal of a job that never started, so that the command can be repeated. */
  public void discard() {
    try {
      remove();
    } catch (IOException e) {
      throw new JournalException("cannot remove the journal " + folder, e);
    }
  }

  private void remove() throws IOException {
    try {
      entries.close();
    } finally {
      Files.delete(Journal.jobFile(folder));
      if (ownsFolder) {
        Files.delete(folder);
      }
    }
  }

  private static boolean isEmptyFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.findAny().isEmpty();
    }
  }

  // Not a channel, which an interrupt would close, and not mapped, where a full disk is a SIGBUS.
  private static OutputStream createFile(Path file) throws IOException {
    return new FileOutputStream(
        Files.createFile(file, onlyForUser(file, "rw-------")).toFile(), true);
  }

  private static FileAttribute<?>[] onlyForUser(Path path, String permissions) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }
}
