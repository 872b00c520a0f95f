package dev.tutti.simulator;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;

/** A standard stream of all ranks, in which their lines stay whole. */
final class RankOutput extends OutputStream {
  final PrintStream target;

  private final boolean shown;
  private final boolean labelled;
  private final boolean isResult;

  // By rank; -1 stands for threads that belong to none.
  private final Map<Integer, ByteArrayOutputStream> unfinished = new TreeMap<>();

  RankOutput(PrintStream target, boolean shown, boolean labelled, boolean isResult) {
    this.target = target;
    this.shown = shown;
    this.labelled = labelled;
    this.isResult = isResult;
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
    Rank rank = Rank.current();
    if (isResult && rank != null) {
      StringBuilder printed =
          rank.result instanceof StringBuilder sofar ? sofar : new StringBuilder();
      rank.result = printed.append(new String(bytes, offset, length, target.charset()));
    }
    if (!shown && rank != null) {
      return;
    }
    int number = rank == null ? -1 : rank.number;
    ByteArrayOutputStream line =
        unfinished.computeIfAbsent(number, _ -> new ByteArrayOutputStream());
    for (int i = offset; i < offset + length; i++) {
      line.write(bytes[i]);
      if (bytes[i] == '\n') {
        emit(number, line);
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
