package dev.tutti.diagnostics.profile;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/**
 * Notes a rank's state at regular instants of the wall clock. It has no thread: the rank says what
 * it has been doing whenever an instant has passed. When it is full, every other sample is dropped.
 */
final class Sampler {
  private static final int MOST_SAMPLES = 4096;

  /** Odd, so that it does not keep pace with a program's own timers. */
  private static final long FIRST_STEP_NANOS = 411_829;

  private final long wallOffset;
  private final int[] states = new int[MOST_SAMPLES];
  private long step = FIRST_STEP_NANOS;
  private long first;
  private int count;
  private long due;

  /** The offset turns the times given here into nanoseconds since 1970. */
  Sampler(long now, long wallOffset) {
    this.wallOffset = wallOffset;
    first = (now + wallOffset) / step + 1;
    due = first * step - wallOffset;
  }

  static long offsetOfNanoTime() {
    var _ = Instant.now(); // The first reading loads classes.
    long now = System.nanoTime();
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - now;
  }

  boolean isDue(long now) {
    return now - due >= 0;
  }

  /** The rank has been in one of these states, which take turns, since it last said. */
  void record(long now, int... recent) {
    while (isDue(now)) {
      states[count] = recent[Math.floorMod(first + count, recent.length)];
      if (++count == MOST_SAMPLES) {
        halve();
      }
      due = (first + count) * step - wallOffset;
    }
  }

  /** Those up to a time. */
  RankProfile.Samples samples(long end) {
    int kept = Math.clamp((end + wallOffset) / step + 1 - first, 0, count);
    return new RankProfile.Samples(first, step, Arrays.copyOf(states, kept));
  }

  private void halve() {
    int odd = (int) (first & 1);
    count /= 2;
    for (int i = 0; i < count; i++) {
      states[i] = states[2 * i + odd];
    }
    first = (first + odd) / 2;
    step *= 2;
  }
}
