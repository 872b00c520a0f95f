package dev.tutti.sharedmemory.wait;

/**
 * Waits by spinning and yielding in turn, then by sleeping until a peer wakes the rank. A sleep
 * lasts at most a share of the time already waited.
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
public final class Backoff {
  private static final int SPINS_PER_YIELD = 64;
  private static final long LONGEST_LONE_YIELD_NANOS = 2_000;
  private static final long BUSY_NANOS = 5_000_000;
  private static final long CROWDED_BUSY_NANOS = 1_000_000;
  private static final int WAITED_PER_SLEPT = 16;
  private static final long LONGEST_SLEEP_NANOS = 50_000_000;
  private static final long LONG_WAIT_NANOS = 40_000_000;

  private final Sleeper sleeper;
  private final boolean isCrowded;
  private final long busyNanos;

  // The JIT or another job may have the awaited rank's core, so that it queues for this one.
  private boolean sharesCore;
  private int spinsLeft;
  private long lastNanos;
  private long waitedNanos;

  // Summed over waits, so that traffic from other ranks cannot hide a finished one for ever.
  private long unreportedNanos;

  /** With more ranks than cores, a spin would only keep the awaited rank from running. */
  public Backoff(boolean isCrowded, Sleeper sleeper) {
    this.sleeper = sleeper;
    this.isCrowded = isCrowded;
    this.busyNanos = isCrowded ? CROWDED_BUSY_NANOS : BUSY_NANOS;
  }

  /** How many polls in a row are worth trying now. */
  public int spins() {
    return isCrowded || sharesCore ? 0 : SPINS_PER_YIELD;
  }

  /** Waits a little, and returns true once for each long stretch of waiting. */
  public boolean idle(long attempt) {
    if (attempt == 0) {
      spinsLeft = spins();
      waitedNanos = 0;
    }
    if (spinsLeft > 0) {
      spinsLeft--;
      Thread.onSpinWait();
      return false;
    }
    long startNanos = System.nanoTime();
    if (waitedNanos == 0) {
      lastNanos = startNanos;
    }
    boolean isBusy = waitedNanos < busyNanos;
    if (isBusy) {
      Thread.yield();
    } else {
      sleeper.announceOrSleep(Math.min(waitedNanos / WAITED_PER_SLEPT, LONGEST_SLEEP_NANOS));
    }
    long endNanos = System.nanoTime();
    sharesCore = isBusy && endNanos - startNanos > LONGEST_LONE_YIELD_NANOS;
    spinsLeft = isBusy ? spins() : 0;
    long nanos = Math.max(1, endNanos - lastNanos);
    lastNanos = endNanos;
    waitedNanos += nanos;
    unreportedNanos += nanos;
    if (unreportedNanos < LONG_WAIT_NANOS) {
      return false;
    }
    unreportedNanos = 0;
    return true;
  }

  /** Waits a little, and says whether the wait is still too short for a sleep. */
  public boolean idleBriefly(long attempt) {
    return !idle(attempt) && waitedNanos < CROWDED_BUSY_NANOS;
  }

  public void relax() {
    if (isCrowded) {
      Thread.yield();
    }
  }
}
