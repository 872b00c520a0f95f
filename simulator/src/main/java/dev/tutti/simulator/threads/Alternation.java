package dev.tutti.simulator.threads;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Says when a rank should spin for its next turn. If two ranks hand over to each other again and
 * again, parking costs more than their turns do, as the JDK moves each to an idle core and back.
 */
final class Alternation {
  private static final int HANDOVERS_BEFORE_SPINNING = 256;
  private static final long MOST_SPIN_NANOS = 200_000;
  private static final long MOST_PENALTY = 1 << 22;

  // Atomic, as a rank that has spun in vain writes them while the other runs.
  private final AtomicLong streak = new AtomicLong();
  private final AtomicLong penalty = new AtomicLong(HANDOVERS_BEFORE_SPINNING);
  private int lastFrom = -1;

  /** The running rank calls this before it hands over. */
  boolean shouldSpin(int from, int to) {
    long before = streak.getPlain();
    streak.setPlain(to == lastFrom || before < 0 ? before + 1 : 0);
    lastFrom = from;
    return before >= HANDOVERS_BEFORE_SPINNING;
  }

  /** A wait that is too long, as with one core, makes the next attempt come later. */
  void spinForTurn(RankThread rank) {
    long start = System.nanoTime();
    for (int spins = 1; !rank.mayRun; spins++) {
      if (spins % 64 == 0 && System.nanoTime() - start > MOST_SPIN_NANOS) {
        boolean hasPaid = streak.get() > 16 * HANDOVERS_BEFORE_SPINNING;
        streak.set(hasPaid ? 0 : -penalty.updateAndGet(old -> Math.min(2 * old, MOST_PENALTY)));
        return;
      }
      Thread.onSpinWait();
    }
  }
}
