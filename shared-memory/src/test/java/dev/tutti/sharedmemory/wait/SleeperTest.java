package dev.tutti.sharedmemory.wait;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sleeps last for an hour here, so a lost wake-up is a timeout. */
@Timeout(value = 60, threadMode = SEPARATE_THREAD)
class SleeperTest {
  private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

  @TempDir Path directory;

  @Test
  void noWakeUpIsLostWhereverItFalls() throws Exception {
    int messages = 2000;
    ControlFile control = controlIn(directory);
    AtomicInteger sent = new AtomicInteger();
    AtomicInteger seen = new AtomicInteger();
    FutureTask<Void> peer =
        new FutureTask<>(
            () -> {
              Waker waker = new Waker(0, control);
              while (sent.get() < messages) {
                if (seen.get() == sent.get()) {
                  sent.incrementAndGet();
                  waker.wakeIfAsleep();
                }
                Thread.onSpinWait();
              }
            },
            null);
    try (Sleeper sleeper = new Sleeper(0, control)) {
      Thread.ofPlatform().daemon().start(peer);
      for (int awaited = 1; awaited <= messages; awaited++) {
        while (sent.get() < awaited) {
          sleeper.announceOrSleep(HOUR_MILLIS);
        }
        seen.set(awaited);
      }
      peer.get();
    }
  }

  @Test
  void anInterruptedPeerWakesAndKeepsItsFlag() throws IOException {
    ControlFile control = controlIn(directory);
    try (Sleeper sleeper = new Sleeper(0, control)) {
      sleeper.announceOrSleep(HOUR_MILLIS);
      Thread.currentThread().interrupt();
      new Waker(0, control).wakeIfAsleep();
      assertThat(Thread.interrupted()).isTrue();
      sleeper.announceOrSleep(HOUR_MILLIS);
      assertThat(control.sleepNumber(0)).isEqualTo(ControlFile.AWAKE);
    }
  }

  @Test
  void aWakeUpEndsOnlyOneSleep() throws IOException {
    ControlFile control = controlIn(directory);
    try (Sleeper sleeper = new Sleeper(0, control)) {
      sleeper.announceOrSleep(HOUR_MILLIS);
      new Waker(0, control).wakeIfAsleep();
      sleeper.announceOrSleep(HOUR_MILLIS);
      assertSleepsItsTime(sleeper, () -> {});
    }
  }

  @Test
  void aPathThatIsTooLongForASocketLeavesTheTimeLimit() throws IOException {
    ControlFile control = controlIn(Files.createDirectory(directory.resolve("x".repeat(200))));
    try (Sleeper sleeper = new Sleeper(0, control)) {
      assertSleepsItsTime(sleeper, new Waker(0, control)::wakeIfAsleep);
    }
  }

  /** A busy machine only adds to the time. */
  private static void assertSleepsItsTime(Sleeper sleeper, Runnable afterAnnouncement) {
    sleeper.announceOrSleep(HOUR_MILLIS);
    afterAnnouncement.run();
    long start = System.nanoTime();
    sleeper.announceOrSleep(30);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(25));
  }

  private static ControlFile controlIn(Path directory) throws IOException {
    return ControlFile.create(directory, 2, 4096, Arena.ofAuto());
  }
}
