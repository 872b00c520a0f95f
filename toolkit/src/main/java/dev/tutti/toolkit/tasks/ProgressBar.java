package dev.tutti.toolkit.tasks;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** One line on a terminal that is drawn again as tasks end. */
final class ProgressBar {
  /** A launcher reads a rank's output through a pipe, and sets this if its own is a terminal. */
  private static final String LAUNCHED_AT_TERMINAL = "tutti.job.terminal";

  private static final int CELLS = 30;
  private static final long INTERVAL_NANOS = 100_000_000;

  private final PrintStream out;
  private final long start = System.nanoTime();
  private long lastDrawn = start - INTERVAL_NANOS;

  ProgressBar(PrintStream out) {
    this.out = out;
  }

  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  static Optional<ProgressBar> onTerminal() {
    return Boolean.getBoolean(LAUNCHED_AT_TERMINAL) || System.console() != null
        ? Optional.of(new ProgressBar(System.err))
        : Optional.empty();
  }

  void update(long done, OptionalLong total) {
    if (System.nanoTime() - lastDrawn >= INTERVAL_NANOS) {
      draw(done, total, "");
    }
  }

  void finish(long done, OptionalLong total) {
    draw(done, total, System.lineSeparator());
  }

  private void draw(long done, OptionalLong total, String end) {
    lastDrawn = System.nanoTime();
    String count = Long.toString(done);
    if (total.isPresent()) {
      int full = Math.clamp((long) (CELLS * (double) done / total.getAsLong()), 0, CELLS);
      count =
          "[" + "#".repeat(full) + "-".repeat(CELLS - full) + "] " + done + "/" + total.getAsLong();
    }
    out.print(
        "\r" + count + " tasks in " + Duration.ofNanos(lastDrawn - start).toSeconds() + " s" + end);
    out.flush();
  }
}
