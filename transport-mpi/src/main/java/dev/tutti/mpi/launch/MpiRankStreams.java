package dev.tutti.mpi.launch;

import dev.tutti.output.LineMerger;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;

/** Makes a rank's standard streams behave as on the other transports, as far as its host allows. */
final class MpiRankStreams {
  private static final Duration PROMPT_DELAY = Duration.ofMillis(100);

  private MpiRankStreams() {}

  /** Returns what to run when the rank has nothing more to print. */
  static Runnable install(RankSettings orders, int rank) {
    if (rank != 0) {
      endInput();
    }
    if (orders.areFromThisHost()) {
      try {
        Path directory = Path.of(orders.directory());
        printTo(
            new OutputConnection(directory, rank, /* isError= */ false),
            new OutputConnection(directory, rank, /* isError= */ true));
        return () -> {};
      } catch (IOException unreachable) {
        // A container with its host's name is another host.
      }
    }
    return printThroughLauncher(rank, orders.labelled());
  }

  /** Hydra gives these ranks a pipe that never ends. Closing it puts /dev/null in its place. */
  private static void endInput() {
    try {
      System.in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.setIn(InputStream.nullInputStream());
  }

  /** MPI's launcher forwards whatever bytes it happens to read, so it is given whole lines. */
  private static Runnable printThroughLauncher(int rank, boolean labelled) {
    LineMerger merger =
        new LineMerger(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            PROMPT_DELAY);
    printTo(merger.newOutput(rank, labelled), merger.newError(rank, labelled));
    return merger::close;
  }

  private static void printTo(OutputStream out, OutputStream err) {
    System.setOut(new PrintStream(new BufferedOutputStream(out), true, System.out.charset()));
    System.setErr(new PrintStream(new BufferedOutputStream(err), true, System.err.charset()));
  }
}
