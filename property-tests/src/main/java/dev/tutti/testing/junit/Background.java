package dev.tutti.testing.junit;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** A job on a thread of its own, so that the test's thread can keep time. An interrupt ends it. */
final class Background<T> implements AutoCloseable {
  private static final Duration TIME_TO_END = Duration.ofSeconds(30);

  private final FutureTask<T> task;
  private final Thread thread;

  Background(Callable<T> job) {
    task = new FutureTask<>(job);
    thread = Thread.ofPlatform().daemon().name("tutti-test").start(task);
  }

  static TimeoutException timeout(Combination combination, String whereabouts) {
    return new TimeoutException(
        "%s did not finish within timeoutSeconds = %d%n%s"
            .formatted(combination, combination.test().timeoutSeconds(), whereabouts));
  }

  boolean endsWithin(Duration limit) throws InterruptedException {
    return thread.join(limit);
  }

  boolean endsInTime(Duration timeout) throws InterruptedException {
    if (isDebugged()) {
      thread.join();
    }
    return endsWithin(timeout);
  }

  /** What the job, which must have ended, returned or threw. */
  T result() throws Throwable {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() == null ? e : e.getCause();
    }
  }

  /** Ends the job and waits for that, even if JUnit's own timeout has interrupted this thread. */
  void stop() {
    thread.interrupt();
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(TIME_TO_END);
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stop();
  }

  static boolean isDebugged() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
  }
}
