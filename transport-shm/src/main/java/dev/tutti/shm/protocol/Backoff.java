package dev.tutti.shm.protocol;

import java.util.concurrent.locks.LockSupport;

/** Waits by spinning, then yielding, then parking for a share of the time already waited. */
@SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
final class Backoff {
  private static final int SPIN_ATTEMPTS = 2_000;
  private static final long YIELD_NANOS = 1_000_000;
  private static final int WAITED_PER_PARKED = 16;
  private static final long LONGEST_PARK_NANOS = 8_000_000;
  private static final long LONG_WAIT_NANOS = 20_000_000;

  private final boolean isOversubscribed;
  private final int spinAttempts;

  private long waitedNanos;

  // Summed over waits, so that traffic from other ranks cannot hide a finished one for ever.
  private long unreportedNanos;

  /** With more ranks than cores, a spin would only keep the awaited rank from running. */
  Backoff(boolean isOversubscribed) {
    this.isOversubscribed = isOversubscribed;
    this.spinAttempts = isOversubscribed ? 0 : SPIN_ATTEMPTS;
  }

  /** Waits a little, and returns true once for each long stretch of waiting. */
  boolean idle(long attempt) {
    if (attempt < spinAttempts) {
      Thread.onSpinWait();
      return false;
    }
    if (attempt <= spinAttempts + 1L) {
      waitedNanos = 0;
    }
    long startNanos = System.nanoTime();
    if (waitedNanos < YIELD_NANOS) {
      Thread.yield();
    } else {
      park(Math.min(waitedNanos / WAITED_PER_PARKED, LONGEST_PARK_NANOS));
    }
    long nanos = Math.max(1, System.nanoTime() - startNanos);
    waitedNanos += nanos;
    unreportedNanos += nanos;
    if (unreportedNanos < LONG_WAIT_NANOS) {
      return false;
    }
    unreportedNanos = 0;
    return true;
  }

  void relax() {
    if (isOversubscribed) {
      Thread.yield();
    }
  }

  private static void park(long nanos) {
    if (!Thread.interrupted()) {
      LockSupport.parkNanos(nanos);
      return;
    }
    // An interrupt leaves a permit as well as the flag, and either would end the park at once.
    LockSupport.parkNanos(1);
    LockSupport.parkNanos(nanos);
    Thread.currentThread().interrupt();
  }
}
