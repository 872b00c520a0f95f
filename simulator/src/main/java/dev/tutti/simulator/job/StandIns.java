package dev.tutti.simulator.job;

import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.run.Rank;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * What a program's classes call in place of some methods of the JDK. Each has the name of the one
 * that it replaces, and takes any receiver first. See {@link CallRewriter}.
 */
public final class StandIns {
  /** The same in every run, so that a token repeats one that takes a seed from the time. */
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private StandIns() {}

  /** Ends only the calling rank. */
  public static void exit(int status) {
    Rank rank = Rank.current();
    if (rank == null) {
      System.err.println("a thread that belongs to no rank exited with status " + status);
      System.exit(1);
    } else {
      rank.exited(status);
      throw new Unwind();
    }
  }

  public static void exit(Runtime unused, int status) {
    exit(status);
  }

  public static void halt(Runtime unused, int status) {
    exit(status);
  }

  /** A rank's first thread is virtual, so those that it makes would be daemons, unlike main's. */
  public static void made(Thread thread) {
    if (isFirstThread()) {
      thread.setDaemon(false);
    }
  }

  public static Thread newThread(Runnable task) {
    Thread thread = new Thread(task);
    made(thread);
    return thread;
  }

  public static Thread newThread(Runnable task, String name) {
    Thread thread = newThread(task);
    thread.setName(name);
    return thread;
  }

  /** Comes before a call that may give work to the JDK's common pool. */
  public static void usesPool() {
    Rank rank = Rank.current();
    if (rank != null) {
      rank.usesPool();
    }
  }

  public static Thread.Builder.OfPlatform ofPlatform() {
    return isFirstThread() ? Thread.ofPlatform().daemon(false) : Thread.ofPlatform();
  }

  public static long nanoTime() {
    Rank rank = Rank.current();
    return rank == null ? System.nanoTime() : rank.readClock();
  }

  public static long currentTimeMillis() {
    return now().toEpochMilli();
  }

  public static Instant now() {
    return Rank.current() == null ? Instant.now() : START.plusNanos(nanoTime());
  }

  public static Clock systemUTC() {
    return new VirtualClock(ZoneOffset.UTC);
  }

  public static Clock system(ZoneId zone) {
    return new VirtualClock(zone);
  }

  public static Clock systemDefaultZone() {
    return new VirtualClock(ZoneId.systemDefault());
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    if (millis < 0 || nanos < 0 || nanos > 999_999) {
      Thread.sleep(millis, nanos); // It refuses them.
    }
    sleep(Duration.ofMillis(millis).plusNanos(nanos));
  }

  public static void sleep(TimeUnit unit, long time) throws InterruptedException {
    sleep(Duration.ofNanos(unit.toNanos(time)));
  }

  public static void sleep(Duration time) throws InterruptedException {
    Thread.sleep(
        passes(TimeUnit.NANOSECONDS.convert(time)) && !Thread.currentThread().isInterrupted()
            ? Duration.ofNanos(-1)
            : time);
  }

  public static void parkNanos(long nanos) {
    if (!passes(nanos)) {
      LockSupport.parkNanos(nanos);
    }
  }

  /** Whether virtual time is enough. A rank with other threads may be waiting for their work. */
  private static boolean passes(long nanos) {
    Rank rank = Rank.current();
    if (rank != null && nanos > 0) {
      rank.sleep(nanos);
    }
    return rank != null && !rank.hasMadeThread();
  }

  private static boolean isFirstThread() {
    Rank rank = Rank.current();
    return rank != null && rank.thread.isFirstThread();
  }

  private static final class VirtualClock extends Clock {
    private final ZoneId zone;

    VirtualClock(ZoneId zone) {
      this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
      return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
      return new VirtualClock(other);
    }

    @Override
    public Instant instant() {
      return now();
    }
  }
}
