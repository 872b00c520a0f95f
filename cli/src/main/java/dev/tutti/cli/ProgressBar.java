package dev.tutti.cli;

import java.io.Console;
import java.io.OutputStream;
import java.io.PrintStream;

/** One line that is redrawn as work gets done, and is wiped at the end. */
final class ProgressBar implements AutoCloseable {
  private static final int CELLS = 40;
  private static final int MOST_DRAWINGS = 1000;

  private final PrintStream out;
  private final int total;
  private int width;

  ProgressBar(PrintStream out, int total) {
    this.out = out;
    this.total = total;
    show(0);
  }

  /** Shows nothing unless the output is a terminal. */
  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  static ProgressBar onConsole(int total) {
    Console console = System.console();
    boolean visible = console != null && console.isTerminal();
    return new ProgressBar(
        visible ? System.out : new PrintStream(OutputStream.nullOutputStream()), total);
  }

  void show(int done) {
    if (done == total || done % Math.ceilDiv(total, MOST_DRAWINGS) == 0) {
      int full = (int) ((long) CELLS * done / total);
      String line = "[" + "#".repeat(full) + "-".repeat(CELLS - full) + "] " + done + "/" + total;
      width = line.length();
      out.print("\r" + line);
      out.flush();
    }
  }

  @Override
  public void close() {
    out.print("\r" + " ".repeat(width) + "\r");
    out.flush();
  }
}
