package dev.tutti.toolkit.io;

import dev.tutti.Communicator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** A file that rank 0 has found or made, and that all ranks must see as the same one. */
public final class SharedFile {
  /** Always of one length, as the checker takes messages of other lengths for another program. */
  private static final DateTimeFormatter MILLISECONDS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private SharedFile() {}

  /** What tells a file from another of the same name, or from what it was. */
  public static String stampOf(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new IOException("it is not a plain file");
    }
    // File systems that hosts share may round finer times differently on each.
    String time = MILLISECONDS.format(attributes.lastModifiedTime().toInstant());
    return attributes.size() + " bytes written at " + time;
  }

  /** Opens a file that exists for rank 0. */
  public static FileChannel open(Communicator comm, Path file, OpenOption mode) throws IOException {
    try {
      return FileChannel.open(file, mode);
    } catch (NoSuchFileException e) {
      throw comm.isRoot() ? e : notShared(comm, "does not see the file that rank 0 sees");
    }
  }

  public static IOException notShared(Communicator comm, String problem) {
    return new IOException(
        "this rank, on %s, %s; all ranks must give one path, on a file system that their hosts share"
            .formatted(comm.hostName(), problem));
  }

  /** An ending for the name of something that is being written, which no other writer has. */
  public static String partialSuffix() {
    return ".partial-" + HexFormat.of().toHexDigits(new Random().nextLong());
  }

  /** Removes what a failed write has left, without hiding the failure. */
  public static void discard(Communicator comm, Path partial, Exception failure) {
    if (comm.isRoot()) {
      try {
        delete(partial);
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
  }

  /** Removes a file, or a folder with all in it, if it is there. It follows no link. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(path)) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  public static boolean isOnPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
