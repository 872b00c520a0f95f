package dev.tutti.failures;

import dev.tutti.Communicator;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What rank 1 of {@link Traffic} does before one of its rounds. */
final class Mishap {
  static final String STRUCK = "struck at ";
  static final long SMALL_BYTES = 64 << 20;
  static final Duration LONG_WHILE = Duration.ofSeconds(30);

  // Static, so that the heap stays full after the body has thrown.
  private static final List<byte[]> HOARD = new ArrayList<>();

  private final String kind = System.getProperty("mishap", "");
  private final int dueRound = Integer.getInteger("round", 1);
  private final Communicator comm;

  Mishap(Communicator comm) {
    this.comm = comm;
  }

  void strikeIfDue(int round) throws IOException {
    if (kind.isEmpty() || comm.rank() != 1 || round != dueRound) {
      return;
    }
    System.out.println(STRUCK + System.currentTimeMillis());
    switch (kind) {
      case "throw" -> throw new IOException("no luck");
      case "exit" -> System.exit(0);
      case "exit137" -> System.exit(137);
      case "abort137" -> comm.abort(137, "enough");
      case "hoard" -> hoard();
      case "compute" -> compute();
      case "fill" -> keepFull(Path.of("/dev/shm"));
      default -> throw new IllegalArgumentException(kind);
    }
  }

  /** The heap stays full for a while, so that Tutti's own threads meet it too. */
  private static void hoard() {
    long fullNanos = Duration.ofMillis(700).toNanos();
    LockSupport.parkNanos(1); // Linking the call needs memory.
    try {
      while (true) {
        HOARD.add(new byte[1000]);
      }
    } finally {
      LockSupport.parkNanos(fullNanos);
    }
  }

  private static void compute() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < LONG_WHILE.toNanos()) {
      Thread.onSpinWait();
    }
  }

  /** Takes all the space, and then whatever the job gives back. */
  private static void keepFull(Path folder) throws IOException {
    if (Files.getFileStore(folder).getTotalSpace() != SMALL_BYTES) {
      throw new IOException(folder + " is not the test's own");
    }
    OutputStream filler = new FileOutputStream(folder.resolve("filler").toFile());
    Files.delete(folder.resolve("filler"));
    fill(filler);
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          while (true) {
            LockSupport.parkNanos(200_000);
            fill(filler);
          }
        });
  }

  private static void fill(OutputStream filler) {
    byte[] zeros = new byte[1 << 16];
    try {
      while (true) {
        filler.write(zeros);
      }
    } catch (IOException full) {
      // That was the aim.
    }
  }
}
