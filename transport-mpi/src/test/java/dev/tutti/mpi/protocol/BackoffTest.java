package dev.tutti.mpi.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BackoffTest {
  @Test
  @Timeout(30)
  void waitsThatOtherTrafficCutsShortAddUpToALongOne() {
    Backoff backoff = new Backoff(/* takesTurns= */ false);
    int reports = 0;
    for (int waits = 0; waits < 1_000_000 && reports < 3; waits++) {
      for (long attempt = 0; attempt < 140; attempt++) {
        reports += backoff.idle(attempt, /* unseenProgress= */ false) ? 1 : 0;
      }
    }
    assertThat(reports).isGreaterThanOrEqualTo(3);
  }
}
