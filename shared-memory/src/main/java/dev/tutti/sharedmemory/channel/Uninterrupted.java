package dev.tutti.sharedmemory.channel;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs rare file work on its own thread, because an interrupt closes a busy file channel. */
public final class Uninterrupted {
  private Uninterrupted() {}

  /** Waits for the work's result. The caller's interrupt flag is kept. */
  public static <T> T call(Callable<T> work) throws IOException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform()
        .inheritInheritableThreadLocals(false)
        .name("tutti-files")
        .daemon()
        .start(task);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException postponed) {
          interrupted = true;
        }
      }
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof IOException cause
          ? cause
          : new IOException(failed.getCause());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
