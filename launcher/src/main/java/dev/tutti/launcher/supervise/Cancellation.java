package dev.tutti.launcher.supervise;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tutti.launcher.LaunchException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Turns Ctrl-C and SIGTERM into a request to end one job, and keeps the JVM until that is done. */
public final class Cancellation implements AutoCloseable {
  private static final long CLEAN_UP_SECONDS = 30;
  private static final long LAST_OUTPUT_SECONDS = 1;

  private final Thread hook = new Thread(this::cancel, "tutti-cancel");
  private final CountDownLatch requested = new CountDownLatch(1);
  private final CountDownLatch cleanedUp = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Duration grace;

  public Cancellation(Duration grace) {
    this.grace = grace;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException e) {
      throw new LaunchException("cannot start a job while the JVM shuts down", e);
    }
  }

  public boolean isRequested() {
    return requested.getCount() == 0 || Thread.currentThread().isInterrupted();
  }

  boolean comesWithin(Duration time) throws InterruptedException {
    return requested.await(time.toNanos(), NANOSECONDS);
  }

  /** The job's processes and files are gone. Its output may still wait for a slow reader. */
  public void cleanedUp() {
    cleanedUp.countDown();
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      requested.countDown();
    }
  }

  private void cancel() {
    requested.countDown();
    try {
      if (cleanedUp.await(grace.toSeconds() + CLEAN_UP_SECONDS, SECONDS)) {
        closed.await(LAST_OUTPUT_SECONDS, SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
