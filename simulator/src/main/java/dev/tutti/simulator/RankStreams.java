package dev.tutti.simulator;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;

/**
 * Makes the standard streams behave as in a job of processes: whole lines, and input for rank 0.
 */
final class RankStreams implements AutoCloseable {
  private final InputStream in = System.in;
  private final Lines out;
  private final Lines err;

  RankStreams(boolean labelled) {
    out = new Lines(System.out, labelled);
    err = new Lines(System.err, labelled);
    System.setOut(out.printer());
    System.setErr(err.printer());
    System.setIn(new RootInput(in));
  }

  @Override
  public void close() {
    out.finishLines();
    err.finishLines();
    System.setOut(out.target);
    System.setErr(err.target);
    System.setIn(in);
  }

  /** -1 on a thread that belongs to no rank. */
  private static int currentRank() {
    Rank rank = Rank.current();
    return rank == null ? -1 : rank.number;
  }

  private static final class Lines extends OutputStream {
    final PrintStream target;
    private final boolean labelled;
    private final Map<Integer, ByteArrayOutputStream> unfinished = new TreeMap<>();

    Lines(PrintStream target, boolean labelled) {
      this.target = target;
      this.labelled = labelled;
    }

    PrintStream printer() {
      return new PrintStream(this, false, target.charset()) {
        // One rank closing its output must not close another's.
        @Override
        public void close() {}
      };
    }

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      int rank = currentRank();
      ByteArrayOutputStream line =
          unfinished.computeIfAbsent(rank, _ -> new ByteArrayOutputStream());
      for (int i = offset; i < offset + length; i++) {
        line.write(bytes[i]);
        if (bytes[i] == '\n') {
          emit(rank, line);
        }
      }
    }

    synchronized void finishLines() {
      unfinished.forEach((rank, line) -> {
        if (line.size() > 0) {
          line.write('\n');
          emit(rank, line);
        }
      });
    }

    private void emit(int rank, ByteArrayOutputStream line) {
      if (labelled && rank >= 0) {
        target.print("[" + rank + "] ");
      }
      target.writeBytes(line.toByteArray());
      target.flush();
      line.reset();
    }
  }

  private static final class RootInput extends FilterInputStream {
    RootInput(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      return currentRank() > 0 ? -1 : in.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return currentRank() > 0 ? -1 : in.read(bytes, offset, length);
    }

    @Override
    public int available() throws IOException {
      return currentRank() > 0 ? 0 : in.available();
    }

    // One rank closing its input must not close another's.
    @Override
    public void close() {}
  }
}
