package dev.tutti.shm.programs;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.launcher.LaunchedRank;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Every rank sends {@code args[0]} longs to every other, {@code args[1]} times. If there is a third
 * argument, rank 0 prints the job directory's disk use in KiB during each round.
 */
public final class AllToAll {
  private AllToAll() {}

  public static void main(String[] args) {
    int length = Integer.parseInt(args[0]);
    Tutti.run(comm -> {
      for (int round = 0; round < Integer.parseInt(args[1]); round++) {
        long[][] received = new long[comm.size()][length];
        List<Request> requests = start(comm, round, received);
        if (args.length > 2 && comm.isRoot()) {
          printDiskUse();
        }
        Request.awaitAll(requests);
        for (int peer = 0; peer < comm.size(); peer++) {
          if (!Arrays.equals(received[peer], message(length, round, peer, comm.rank()))) {
            throw new AssertionError("round " + round + " from " + peer + " was damaged");
          }
        }
      }
    });
  }

  private static List<Request> start(Communicator comm, int round, long[][] received) {
    List<Request> requests = new ArrayList<>();
    for (int peer = 0; peer < comm.size(); peer++) {
      long[] message = message(received[peer].length, round, comm.rank(), peer);
      requests.add(comm.receiveAsync(Span.of(received[peer]), peer, round));
      requests.add(comm.sendAsync(Span.of(message), peer, round));
    }
    return requests;
  }

  private static long[] message(int length, long round, long source, long destination) {
    long[] message = new long[length];
    Arrays.setAll(message, i -> round << 48 | source << 40 | destination << 32 | i);
    return message;
  }

  /** Queue files are longer than the space they take, which only {@code du} can tell. */
  private static void printDiskUse() throws IOException, InterruptedException {
    Path directory = LaunchedRank.ofThisProcess().orElseThrow().directory();
    new ProcessBuilder("du", "-sk", directory.toString())
        .redirectOutput(ProcessBuilder.Redirect.INHERIT)
        .redirectError(ProcessBuilder.Redirect.DISCARD) // Files vanish while it looks.
        .start()
        .waitFor();
  }
}
