package dev.tutti.sharedmemory.copy;

import static dev.tutti.sharedmemory.copy.CopyMethodTrial.FIRST_FRAGMENT;
import static dev.tutti.sharedmemory.copy.CopyMethodTrial.LAP;
import static dev.tutti.sharedmemory.copy.CopyMethodTrial.PERIOD;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CopyMethodTrialTest {
  private final CopyMethodTrial contest = new CopyMethodTrial();

  @Test
  void aShortJobStaysInTheCache() {
    assertThat(nonTemporalAmong(FIRST_FRAGMENT, 5000, 2000)).isZero();
  }

  @Test
  void theFasterWayGetsAllButTheOthersHeatAsTheMachineChanges() {
    nonTemporalAmong(FIRST_FRAGMENT, 1000, 2000);
    assertThat(nonTemporalAmong(PERIOD, 5000, 2000)).isEqualTo(PERIOD - 2 * LAP);
    assertThat(nonTemporalAmong(PERIOD, 1000, 2000)).isEqualTo(2 * LAP);
    assertThat(nonTemporalAmong(PERIOD, 5000, 2000)).isEqualTo(PERIOD - 2 * LAP);
    assertThat(nonTemporalAmong(PERIOD, 2050, 2000)).isEqualTo(2 * LAP);
  }

  /** Every fifth copy loses its core for a second, which must not decide anything. */
  private long nonTemporalAmong(long fragments, long cachedNanos, long nonTemporalNanos) {
    long count = 0;
    for (long i = 0; i < fragments; i++) {
      boolean isNonTemporal = contest.isNonTemporal();
      long nanos = i % 5 == 0 ? 1_000_000_000 : isNonTemporal ? nonTemporalNanos : cachedNanos;
      contest.copied(32 << 10, contest.isTimed() ? nanos : 0);
      count += isNonTemporal ? 1 : 0;
    }
    return count;
  }
}
