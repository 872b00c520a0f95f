package dev.tutti.launcher.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies a stream to a process's standard input as it arrives. */
public final class InputFeed implements AutoCloseable {
  private @Nullable Thread thread;

  public void start(InputStream from, Supplier<OutputStream> to) {
    thread = Thread.ofPlatform().daemon().name("tutti-input").start(() -> copy(from, to.get()));
  }

  @Override
  public void close() {
    if (thread != null) {
      thread.interrupt();
    }
  }

  private static void copy(InputStream from, OutputStream to) {
    byte[] buffer = new byte[8192];
    try (to) {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException ignored) {
      // A program need not read all its input.
    }
  }
}
