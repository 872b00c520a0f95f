package dev.tutti.launcher.output;

import dev.tutti.launcher.files.JobOutcome;
import dev.tutti.output.LineMerger;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reads what a job's ranks print, with a thread per pipe, and hands it to a {@link LineMerger}. */
public final class JobOutput {
  private static final Duration PROMPT_DELAY = Duration.ofMillis(100);

  /** A pipe that is silent for this long after its process has ended is held by a stray child. */
  private static final Duration SILENCE = Duration.ofMillis(500);

  private final LineMerger merger;
  private final boolean labelled;
  private final Queue<Pump> pumps = new ConcurrentLinkedQueue<>();
  private volatile boolean drained;

  public JobOutput(OutputStream out, OutputStream err, boolean labelled) {
    merger = new LineMerger(out, err, PROMPT_DELAY);
    this.labelled = labelled;
  }

  /** Passes on the output of a rank, or of {@link LineMerger#NO_RANK}. Any thread may call this. */
  public void follow(int rank, InputStream pipe, boolean isError) {
    pumps.add(
        new Pump(
            pipe, isError ? merger.newError(rank, labelled) : merger.newOutput(rank, labelled)));
  }

  /** Present once output could not be written, as when its reader has gone. */
  public Optional<JobOutcome> failure() {
    return merger
        .error()
        .map(e -> JobOutcome.failure("cannot write the job's output: " + e.getMessage()));
  }

  /** Passes on all that is left. The processes must have ended. */
  public void drain() {
    boolean interrupted = Thread.interrupted();
    long start = System.nanoTime();
    for (Pump pump : pumps) {
      while (pump.thread.isAlive() && !pump.isStuckSince(start)) {
        try {
          pump.thread.join(10);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    drained = true;
    merger.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Prints the launcher's own words, after {@link #drain}. */
  public void report(String text) {
    if (!text.isEmpty()) {
      Charset charset = Charset.forName(System.getProperty("native.encoding"));
      new PrintStream(merger.newError(LineMerger.NO_RANK, false), true, charset).println(text);
    }
  }

  private final class Pump {
    private final Thread thread;
    private volatile boolean reading;
    private volatile long readingSince;

    Pump(InputStream pipe, OutputStream merged) {
      thread = Thread.ofPlatform().daemon().name("tutti-output").start(() -> copy(pipe, merged));
    }

    boolean isStuckSince(long start) {
      long now = System.nanoTime();
      return reading && Math.min(now - readingSince, now - start) > SILENCE.toNanos();
    }

    private void copy(InputStream pipe, OutputStream merged) {
      byte[] buffer = new byte[32 * 1024];
      try (pipe;
          merged) {
        for (int count = read(pipe, buffer); count >= 0 && !drained; count = read(pipe, buffer)) {
          merged.write(buffer, 0, count);
        }
      } catch (IOException ignored) {
        // A pipe that breaks has ended like any other.
      }
    }

    private int read(InputStream pipe, byte[] buffer) throws IOException {
      readingSince = System.nanoTime();
      reading = true;
      try {
        return pipe.read(buffer);
      } finally {
        reading = false;
      }
    }
  }
}
