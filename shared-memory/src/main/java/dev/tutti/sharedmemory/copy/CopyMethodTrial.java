package dev.tutti.sharedmemory.copy;

import java.util.Arrays;

/**
 * Finds out, now and then, whether one channel's fragments are written faster past the cache. They
 * are if the two ranks' cores share no cache, and the system may move a rank at any time.
 *
 * <p>Each way gets a heat of two laps of the ring, and only the second is timed, since a store's
 * cost depends on how its line was written the lap before.
 */
final class CopyMethodTrial {
  static final long FIRST_FRAGMENT = NonTemporalPolicy.WORTHWHILE_BYTES / (32 << 10);

  static final int PERIOD = 2048;
  static final int LAP = 16;

  private static final int HEAT = 2 * LAP;

  // The reader too is faster from a shared cache, and its time is not in the figures.
  private static final double HANDICAP = 1.1;

  private final double[] nanosPerByte = new double[LAP];
  private long fragment = -FIRST_FRAGMENT;
  private double cachedNanosPerByte;
  private boolean hasNonTemporalWon;

  /** Whether the next fragment should go past the cache. */
  boolean isNonTemporal() {
    long place = place();
    return place < 2 * HEAT ? place >= HEAT : hasNonTemporalWon;
  }

  /** Whether {@link #copied} needs the next fragment's time. */
  boolean isTimed() {
    long place = place();
    return place < 2 * HEAT && place % HEAT >= LAP;
  }

  /** Moves on to the next fragment. */
  void copied(long bytes, long nanos) {
    if (isTimed()) {
      long place = place();
      nanosPerByte[(int) (place % LAP)] = (double) nanos / bytes;
      if (place == HEAT - 1) {
        cachedNanosPerByte = median();
      } else if (place == 2 * HEAT - 1) {
        hasNonTemporalWon = median() * HANDICAP < cachedNanosPerByte;
      }
    }
    fragment++;
  }

  private long place() {
    return fragment < 0 ? PERIOD : fragment % PERIOD;
  }

  private double median() {
    Arrays.sort(nanosPerByte);
    return nanosPerByte[LAP / 2];
  }
}
