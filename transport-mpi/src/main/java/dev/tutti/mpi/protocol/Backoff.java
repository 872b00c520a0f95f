package dev.tutti.mpi.protocol;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Spins, then yields, then sleeps for a small share of the time already waited. */
final class Backoff {
  private static final int SPINS = 128;
  private static final long YIELD_NANOS = 2_000_000;
  private static final long UNSEEN_YIELD_NANOS = 1_000_000_000;
  private static final long LONG_WAIT_NANOS = 20_000_000;
  private static final long LONGEST_SLEEP_NANOS = 1_000_000;
  private static final int WAIT_PER_SLEEP = 32;

  private final int spins;
  private volatile @Nullable Thread sleeping;
  private long sinceNanos;
  // Summed over waits, so that traffic from other ranks cannot hide a finished one for ever.
  private long unreportedNanos;

  /** On a core that ranks take turns on, a spin would only keep the awaited one from running. */
  Backoff(boolean takesTurns) {
    spins = takesTurns ? 0 : SPINS;
  }

  /**
   * Waits a little, and says whether this wait, or all since the last such answer, has been long.
   *
   * @param unseenProgress whether polls may be moving data without anything completing
   */
  @SuppressWarnings("ThreadPriorityCheck") // With more ranks than cores, the peer needs this one.
  boolean idle(long attempt, boolean unseenProgress) {
    if (attempt < spins) {
      Thread.onSpinWait();
      return false;
    }
    if (attempt == spins) {
      sinceNanos = System.nanoTime();
    }
    long waited = System.nanoTime() - sinceNanos;
    if (waited < (unseenProgress ? UNSEEN_YIELD_NANOS : YIELD_NANOS)) {
      Thread.yield();
    } else {
      sleep(Math.min(waited / WAIT_PER_SLEEP, LONGEST_SLEEP_NANOS));
    }
    unreportedNanos += System.nanoTime() - sinceNanos - waited;
    if (Math.max(waited, unreportedNanos) <= LONG_WAIT_NANOS) {
      return false;
    }
    unreportedNanos = 0;
    return true;
  }

  void wake() {
    LockSupport.unpark(sleeping);
  }

  // An interrupted thread would not sleep at all.
  private void sleep(long nanos) {
    boolean interrupted = Thread.interrupted();
    sleeping = Thread.currentThread();
    LockSupport.parkNanos(nanos);
    sleeping = null;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
