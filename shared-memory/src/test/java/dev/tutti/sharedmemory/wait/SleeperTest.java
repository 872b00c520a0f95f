package dev.tutti.sharedmemory.wait;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sleeps last for an hour here, so a lost wake-up is a timeout. */
@Timeout(value = 60, threadMode = SEPARATE_THREAD)
class SleeperTest {
  private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

  private final Sleeper sleeper;
  private final Sleeper peer;

  SleeperTest(@TempDir Path directory) throws IOException {
    ControlFile control = ControlFile.create(directory, 2, 4096, Arena.ofAuto());
    sleeper = new Sleeper(0, control);
    // A futex must find the sleeper through the file, as another process does.
    peer = new Sleeper(1, ControlFile.open(directory, 2, Arena.ofAuto()));
    sleeper.announceOrSleep(HOUR_NANOS);
    assertThat(control.hasLongSleeps()).isFalse();
    sleeper.announceOrSleep(150_000_000);
    assertThat(control.hasLongSleeps()).isTrue();
    peer.wakeIfAsleep(0);
    sleeper.linkWhenNeeded();
    peer.linkWhenNeeded();
  }

  @Test
  @EnabledOnOs(
      value = OS.LINUX,
      architectures = {"amd64", "aarch64"},
      disabledReason = "it needs a futex")
  void aWakeUpBeforeOrDuringASleepEndsIt() throws Exception {
    int messages = 2000;
    AtomicInteger sent = new AtomicInteger();
    AtomicInteger seen = new AtomicInteger();
    FutureTask<Void> sending =
        new FutureTask<>(
            () -> {
              while (sent.get() < messages) {
                if (seen.get() == sent.get()) {
                  LockSupport.parkNanos(sent.get() % 2 * 50_000L);
                  sent.incrementAndGet();
                  peer.wakeIfAsleep(0);
                }
                Thread.onSpinWait();
              }
            },
            null);
    Thread.ofPlatform().daemon().start(sending);
    for (int awaited = 1; awaited <= messages; awaited++) {
      while (sent.get() < awaited) {
        sleeper.announceOrSleep(HOUR_NANOS);
      }
      seen.set(awaited);
    }
    sending.get();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anUndisturbedSleepLastsItsTimeAndKeepsTheInterruptFlag(boolean isVirtual) throws Exception {
    FutureTask<Long> sleeping =
        new FutureTask<>(() -> {
          Thread.currentThread().interrupt();
          sleeper.announceOrSleep(HOUR_NANOS);
          long start = System.nanoTime();
          sleeper.announceOrSleep(30_000_000);
          assertThat(Thread.interrupted()).isTrue();
          return System.nanoTime() - start;
        });
    (isVirtual ? Thread.ofVirtual() : Thread.ofPlatform().daemon()).start(sleeping);
    // A busy machine only adds to the time.
    assertThat(sleeping.get()).isGreaterThan(25_000_000);
  }
}
