package dev.tutti.launcher;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/** Turns Ctrl-C and SIGTERM into a request to end one job, and keeps the JVM until that is done. */
final class Cancellation implements AutoCloseable {
  private static final long CLEAN_UP_SECONDS = 30;
  private static final long LAST_OUTPUT_SECONDS = 1;

  private final Thread hook = new Thread(this::cancel, "tutti-cancel");
  private final CountDownLatch cleanedUp = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean requested;

  Cancellation() {
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException e) {
      throw new LaunchException("cannot start a job while the JVM shuts down", e);
    }
  }

  boolean isRequested() {
    return requested || Thread.currentThread().isInterrupted();
  }

  /** The job's processes and files are gone. Its output may still wait for a slow reader. */
  void cleanedUp() {
    cleanedUp.countDown();
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      requested = true;
    }
  }

  private void cancel() {
    requested = true;
    try {
      if (cleanedUp.await(CLEAN_UP_SECONDS, SECONDS)) {
        closed.await(LAST_OUTPUT_SECONDS, SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
