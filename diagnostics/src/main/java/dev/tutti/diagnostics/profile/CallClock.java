package dev.tutti.diagnostics.profile;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The clock that calls are timed by. Reading the system's twice in a call would slow a rank that
 * makes very many. So while they come that fast, a thread reads it every few milliseconds instead.
 * Most calls then seem to take no time and a few a whole tick, which adds up to the same.
 */
final class CallClock {
  private static final int CALLS_PER_DECISION = 2048;

  /** Between calls on average. Slower than this, exact times cost about one percent. */
  private static final long LEAST_NANOS_FOR_EXACT = 8_000;

  private static final long TICK_NANOS = 2_000_000;

  private volatile boolean isCoarse;
  private volatile long lastTick;
  private @Nullable Thread ticker;
  private int calls;
  private long lastDecision = System.nanoTime();

  long now() {
    return isCoarse ? lastTick : System.nanoTime();
  }

  /** Call this between a call's end and the next one's start. */
  void countCall() {
    if (++calls == CALLS_PER_DECISION) {
      decide();
    }
  }

  private void decide() {
    long now = System.nanoTime();
    boolean areCallsDense = now - lastDecision < CALLS_PER_DECISION * LEAST_NANOS_FOR_EXACT;
    calls = 0;
    lastDecision = now;
    if (areCallsDense && !isCoarse) {
      lastTick = now;
      isCoarse = true;
      if (ticker == null) {
        // It inherits nothing, so that the rank does not seem to have made a thread.
        ticker =
            Thread.ofPlatform()
                .daemon()
                .name("tutti-profile")
                .inheritInheritableThreadLocals(false)
                .start(this::tick);
      }
      LockSupport.unpark(ticker);
    }
    isCoarse = areCallsDense;
  }

  private void tick() {
    while (true) {
      LockSupport.parkNanos(isCoarse ? TICK_NANOS : Long.MAX_VALUE);
      Thread.interrupted(); // The program may interrupt threads that are not its own.
      lastTick = System.nanoTime();
    }
  }
}
