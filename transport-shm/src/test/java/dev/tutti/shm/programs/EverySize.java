package dev.tutti.shm.programs;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Two ranks swap messages of every size near a threshold, in two sessions. */
public final class EverySize {
  // A cell's payload, the longest frames of the smallest channels, and the inline and frame limits.
  private static final int[] THRESHOLDS = {9, 40, 64, 704, 15 * 1024, 16 * 1024, 32 * 1024};

  private EverySize() {}

  public static void main(String[] args) {
    Tutti.run(comm ->
        Arrays.stream(THRESHOLDS)
            .flatMap(bytes -> IntStream.of(bytes, 2 * bytes))
            .flatMap(bytes -> IntStream.rangeClosed(bytes - 9, bytes + 9))
            .forEach(bytes -> swap(comm, bytes)));
    Tutti.run(comm -> {
      swap(comm, 10_000_001);
      comm.printOnce(comm.transport().toString());
    });
  }

  private static void swap(Communicator comm, int bytes) {
    int peer = 1 - comm.rank();
    byte[] received = new byte[bytes];
    comm.sendReceive(Span.of(noise(bytes, comm.rank())), peer, 0, Span.of(received), peer, 0);
    if (!Arrays.equals(received, noise(bytes, peer))) {
      throw new AssertionError("a message of " + bytes + " bytes was damaged");
    }
  }

  private static byte[] noise(int bytes, int rank) {
    byte[] noise = new byte[bytes];
    new Random(2L * bytes + rank).nextBytes(noise);
    return noise;
  }
}
