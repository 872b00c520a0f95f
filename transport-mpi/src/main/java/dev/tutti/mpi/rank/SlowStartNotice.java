package dev.tutti.mpi.rank;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.tutti.mpi.site.LaunchEnvironment;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Says once what a start is waiting for, if that takes long. MPI itself would hang in silence. */
final class SlowStartNotice implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final CountDownLatch started = new CountDownLatch(1);
  private volatile String awaited;

  SlowStartNotice(String awaited) {
    this.awaited = awaited;
    Thread.ofPlatform().daemon().name("tutti-mpi-start").start(this::watch);
  }

  /** Names the next call that waits for other processes, and what they must do. */
  void nowAwaits(String awaited) {
    this.awaited = awaited;
  }

  @Override
  public void close() {
    started.countDown();
  }

  private void watch() {
    try {
      if (!started.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        speakForThisHost();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * The ranks cannot talk yet, so those with the same parent leave it to the first that locks that
   * parent's byte of a file that every system has.
   */
  private void speakForThisHost() throws InterruptedException {
    long parent = ProcessHandle.current().parent().orElse(ProcessHandle.current()).pid();
    try (FileChannel anyFile = FileChannel.open(Path.of("/dev/null"), WRITE)) {
      if (anyFile.tryLock(parent, 1, /* shared= */ false) != null) {
        speak();
        started.await();
      }
    } catch (IOException noLocks) {
      speak();
    }
  }

  private void speak() {
    System.err.println(
        "tutti: rank %s has waited %d s in %s"
            .formatted(LaunchEnvironment.current().rank(), PATIENCE.toSeconds(), awaited));
  }
}
