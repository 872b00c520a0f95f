package dev.tutti.launcher.supervise;

import dev.tutti.launcher.files.JobOutcome;
import dev.tutti.launcher.output.Seconds;
import dev.tutti.launcher.process.ReceivedSignals;
import java.time.Duration;

/** The time that the ranks' shutdown hooks get. A second signal cuts it short. */
final class GracePeriod {
  /** The {@code timeout} command signals a process and then its group, which is one request. */
  private static final Duration SAME_REQUEST = Duration.ofMillis(100);

  private final Duration length;
  private final long start = System.nanoTime();
  private int firstSignals = ReceivedSignals.count();

  /** Starts the clock. */
  GracePeriod(Duration length) {
    this.length = length;
  }

  boolean isCutShort() {
    int signals = ReceivedSignals.count();
    if (System.nanoTime() - start < SAME_REQUEST.toNanos()) {
      firstSignals = signals;
    }
    return signals > firstSignals;
  }

  boolean hasPassed() {
    return System.nanoTime() - start >= length.toNanos();
  }

  JobOutcome overrun() {
    return new JobOutcome(
        JobOutcome.CANCELLED_STATUS,
        "tutti: the job was killed after its grace period of %s; --grace TIME sets another"
            .formatted(Seconds.of(length)));
  }
}
