package dev.tutti.shm.programs;

import dev.tutti.Tutti;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Prints what each of the rank's file descriptors is, after it has communicated. Linux only. */
public final class OpenFiles {
  private OpenFiles() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      comm.barrier();
      try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
        for (Path descriptor : descriptors.toList()) {
          try {
            System.out.println(Files.readSymbolicLink(descriptor));
          } catch (NoSuchFileException closedMeanwhile) {
            System.out.println("closed");
          }
        }
      }
    });
  }
}
