package dev.tutti.toolkit.checkpoint;

import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What rank 0 does to the folder. A checkpoint gets its name by a rename once all of it is on disk,
 * and loses it by a rename before any of it is removed. So no crash leaves half of one.
 */
final class CheckpointFolder {
  private static final String PREFIX = "checkpoint-";
  private static final Pattern COMPLETE = Pattern.compile(PREFIX + "\\d{6,18}");
  private static final Pattern PARTIAL = Pattern.compile(COMPLETE + "\\.partial-\\p{XDigit}{16}");

  private final Path path;

  CheckpointFolder(Path path) {
    this.path = path;
  }

  /** The names of the complete checkpoints, the newest first. */
  List<String> names() throws IOException {
    List<String> names = named(COMPLETE);
    names.sort(Comparator.comparingLong(CheckpointFolder::numberOf).reversed());
    return names;
  }

  /** Makes room and a folder for the next checkpoint, and returns that folder's name. */
  String begin() throws IOException {
    create(path.toAbsolutePath());
    List<String> names = names();
    long number = names.isEmpty() ? 1 : numberOf(names.getFirst()) + 1;
    named(PARTIAL).forEach(name -> orWarn(name, () -> SharedFile.delete(path.resolve(name))));
    String name =
        String.format(Locale.ROOT, "%s%06d%s", PREFIX, number, SharedFile.partialSuffix());
    Files.createDirectory(path.resolve(name));
    return name;
  }

  /** All its files are on disk. */
  void commit(Path partial) throws IOException {
    force(partial);
    Files.move(partial, completeOf(partial), StandardCopyOption.ATOMIC_MOVE);
    force(path);
  }

  /** Keeps so many that are not known to be damaged, and all that are newer. */
  void prune(int keep, Set<String> damaged) throws IOException {
    int kept = 0;
    for (String name : names()) {
      if (kept < keep) {
        kept += damaged.contains(name) ? 0 : 1;
      } else {
        Path partial = path.resolve(name + SharedFile.partialSuffix());
        orWarn(
            name,
            () ->
                SharedFile.delete(
                    Files.move(path.resolve(name), partial, StandardCopyOption.ATOMIC_MOVE)));
      }
    }
  }

  static Path completeOf(Path partial) {
    String name = partial.getFileName().toString();
    return partial.resolveSibling(name.substring(0, name.indexOf('.')));
  }

  static void writeDurably(Path file, byte[] bytes) throws IOException {
    Files.write(file, bytes, StandardOpenOption.CREATE_NEW);
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  private List<String> named(Pattern pattern) throws IOException {
    List<String> names = new ArrayList<>();
    // A folder that cannot be looked at must not pass for an empty one.
    if (!Files.notExists(path)) {
      SharedFile.list(path).forEach(entry -> names.add(entry.getFileName().toString()));
    }
    names.removeIf(pattern.asMatchPredicate().negate());
    return names;
  }

  /** An old checkpoint that stays, as one that is open on NFS does, is no reason to end a job. */
  private void orWarn(String name, Call.FileAction removal) {
    try {
      removal.run();
    } catch (IOException e) {
      System.err.println(
          "tutti: cannot remove an old checkpoint: " + Call.describe(path.resolve(name), e));
    }
  }

  private static void create(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      create(parent);
      Files.createDirectories(folder);
      force(parent);
    }
  }

  /** Only POSIX can open a folder, and needs that to make its entries last. */
  private static void force(Path folder) throws IOException {
    if (SharedFile.isOnPosix(folder)) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  private static long numberOf(String name) {
    return Long.parseLong(name.substring(PREFIX.length()));
  }
}
