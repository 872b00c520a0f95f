package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Says which of its host's files a rank holds, and whether its allocated memory is in one. */
public final class SharedFiles {
  private static final String NAME = "tutti-mpi-";

  private SharedFiles() {}

  public static void main(String[] args) throws IOException {
    try (Communicator comm = Tutti.open()) {
      Span data = comm.allocate(ElementType.LONG, 1 << 17);
      data.setLong(5, comm.rank() + 1);
      comm.allreduce(data, Op.SUM);
      assertThat(data.getLong(5)).isEqualTo(comm.size() * (comm.size() + 1L) / 2);
      String start = Long.toHexString(data.segment().address()) + "-";
      boolean isShared =
          Files.readAllLines(Path.of("/proc/self/maps")).stream()
              .anyMatch(line -> line.startsWith(start) && line.contains(NAME));
      System.out.println(comm.rank() + " holds " + heldFiles() + (isShared ? " and shares" : ""));
      comm.printOnce(Sums.digest(comm));
    }
  }

  /** Their ranks. A file without a name cannot outlive the processes that hold it. */
  private static List<String> heldFiles() throws IOException {
    List<String> ranks = new ArrayList<>();
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        try {
          String file = Files.readSymbolicLink(descriptor).toString();
          if (file.contains(NAME)) {
            assertThat(file).endsWith(" (deleted)");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(descriptor)))
                .isEqualTo("rw-------");
            ranks.add(file.replaceAll(".*-| .*", ""));
          }
        } catch (NoSuchFileException closed) {
          // Another thread had it open for a moment.
        }
      }
    }
    return ranks.stream().sorted().toList();
  }
}
