package dev.tutti.mpi.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;

/**
 * This rank's file in the {@link RingSpace}. It has a name only while the job starts, and the ranks
 * that find it by that name are those that really share its memory.
 */
final class RankFile {
  private final Path directory;
  private final String prefix;
  private final Path path;

  /**
   * Makes an empty file that only this user can open. The job's number is the same on all ranks.
   */
  RankFile(RingSpace space, long job, int rank) throws IOException {
    space.requireMemory();
    directory = space.directory();
    prefix = "tutti-mpi-" + Long.toHexString(job) + "-";
    path =
        Files.createFile(
            pathOf(rank),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  /** Once all ranks have made theirs: those whose files lie beside this one, itself included. */
  int[] neighbours() throws IOException {
    UserPrincipal user = Files.getOwner(path);
    List<Integer> ranks = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (name.startsWith(prefix) && Files.getOwner(file, NOFOLLOW_LINKS).equals(user)) {
          ranks.add(Integer.valueOf(name.substring(prefix.length())));
        }
      }
    }
    return ranks.stream().mapToInt(Integer::intValue).sorted().toArray();
  }

  /** Opens the files of those ranks, for as long as the process lives. */
  UnnamedRegions open(int[] neighbours) throws IOException {
    List<FileChannel> files = new ArrayList<>();
    for (int rank : neighbours) {
      files.add(FileChannel.open(pathOf(rank), READ, WRITE, NOFOLLOW_LINKS));
    }
    return new UnnamedRegions(files, directory, 0);
  }

  /** Call this once all neighbours have opened the file. */
  void removeName() throws IOException {
    Files.deleteIfExists(path);
  }

  private Path pathOf(int rank) {
    return directory.resolve(prefix + rank);
  }
}
