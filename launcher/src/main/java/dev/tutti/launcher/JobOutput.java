package dev.tutti.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Reads what a job's processes print, with a thread per pipe, and hands it to a {@link LineMerger}.
 */
final class JobOutput {
  private static final Duration PROMPT_CHECK = Duration.ofMillis(100);

  /** A pipe that is silent for this long after its process has ended is held by a stray child. */
  private static final Duration SILENCE = Duration.ofMillis(500);

  private final Destination out;
  private final Destination err;
  private final LineMerger merger = new LineMerger(Runtime.getRuntime().maxMemory() / 16);
  private final List<Pump> pumps = new ArrayList<>();
  private volatile boolean drained;

  JobOutput(OutputStream out, OutputStream err) {
    this.out = new Destination(out);
    this.err = new Destination(err);
  }

  /** Passes on a process's output. One that {@code prompts} gets unfinished lines shown too. */
  void follow(Process process, String label, boolean prompts) {
    pumps.add(new Pump(process.getInputStream(), merger.newSource(out, label, prompts)));
    pumps.add(new Pump(process.getErrorStream(), merger.newSource(err, label, prompts)));
    if (prompts) {
      Thread.ofPlatform().daemon().name("tutti-prompts").start(this::showPrompts);
    }
  }

  /** Present once output could not be written, as when its reader has gone. */
  Optional<Outcome> failure() {
    return out.error()
        .or(err::error)
        .map(e -> Outcome.failure("cannot write the job's output: " + e.getMessage()));
  }

  /** Passes on all that is left. The processes must have ended. */
  void drain() {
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
  void report(String text) {
    if (!text.isEmpty()) {
      Charset charset = Charset.forName(System.getProperty("native.encoding"));
      byte[] bytes = (text + System.lineSeparator()).getBytes(charset);
      err.endLine();
      err.write(bytes, 0, bytes.length);
      err.flush();
    }
  }

  private void showPrompts() {
    while (!drained) {
      LockSupport.parkNanos(PROMPT_CHECK.toNanos());
      merger.showPrompts();
    }
  }

  private final class Pump {
    private final Thread thread;
    private volatile boolean reading;
    private volatile long readingSince;

    Pump(InputStream pipe, LineBuffer source) {
      thread = Thread.ofPlatform().daemon().name("tutti-output").start(() -> copy(pipe, source));
    }

    boolean isStuckSince(long start) {
      long now = System.nanoTime();
      return reading && Math.min(now - readingSince, now - start) > SILENCE.toNanos();
    }

    private void copy(InputStream pipe, LineBuffer source) {
      byte[] buffer = new byte[32 * 1024];
      try (pipe) {
        for (int count = read(pipe, buffer); count >= 0 && !drained; count = read(pipe, buffer)) {
          merger.accept(source, buffer, count);
        }
      } catch (IOException ignored) {
        // A pipe that breaks has ended like any other.
      } finally {
        merger.end(source);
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
