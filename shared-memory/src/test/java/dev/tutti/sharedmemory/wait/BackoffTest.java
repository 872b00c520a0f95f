package dev.tutti.sharedmemory.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackoffTest {
  private final Backoff backoff;
  private long attempt;

  BackoffTest(@TempDir Path directory) throws IOException {
    Sleeper sleeper = new Sleeper(0, ControlFile.create(directory, 1, 4096, Arena.ofAuto()));
    backoff = new Backoff(false, sleeper);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongWaitWakesRarelyAndKeepsTheInterruptFlag(boolean isInterrupted) {
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
    attemptsForReports(10);
    // A few sleeps make a report. A busy machine needs fewer, and a spin many thousands.
    long attempts = attemptsForReports(5);
    assertThat(Thread.interrupted()).isEqualTo(isInterrupted);
    assertThat(attempts).isLessThan(100);
  }

  @Test
  void aShortWaitIsNotReported() {
    // A busy machine only adds to the time.
    long start = System.nanoTime();
    attemptsForReports(1);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(40));
  }

  private long attemptsForReports(int reports) {
    long first = attempt;
    for (int seen = 0; seen < reports; ) {
      seen += backoff.idle(attempt++) ? 1 : 0;
    }
    return attempt - first;
  }
}
