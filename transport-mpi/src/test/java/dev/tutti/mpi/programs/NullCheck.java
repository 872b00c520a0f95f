package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.tutti.Tutti;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes the JVM take a SIGSEGV, and prints the shared memory that MPI still has afterwards. */
public final class NullCheck {
  private NullCheck() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      List<String> files = sharedFiles();
      int[][] rows = new int[1][];
      assertThatNullPointerException().isThrownBy(() -> rows[0][0]++);
      assertThat(sharedFiles()).isEqualTo(files);
      files.forEach(System.out::println);
    });
  }

  private static List<String> sharedFiles() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains("/dev/shm/"))
        .map(line -> line.substring(line.indexOf('/')))
        .toList();
  }
}
