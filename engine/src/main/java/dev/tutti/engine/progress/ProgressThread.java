package dev.tutti.engine.progress;

import dev.tutti.engine.call.CallGuard;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Advances a rank's requests while its program computes. It stays away while the program's calls
 * follow closely, as handing the rank over takes far longer than a call.
 */
final class ProgressThread {
  private static final long PAUSE_NANOS = 100_000;

  // Not every call advances the requests, so a program that keeps calling is interrupted after all.
  private static final int MOST_PAUSES = 20;

  private final Progress progress;
  private final CallGuard guard;
  private final Waits waits;
  private final Thread thread =
      Thread.ofPlatform()
          .daemon()
          .inheritInheritableThreadLocals(false)
          .name("tutti-progress")
          .unstarted(this::run);

  // Only the rank's holder writes these.
  private volatile long programCalls;
  private volatile boolean isAsleep;
  private volatile boolean isOver;

  ProgressThread(Progress progress, CallGuard guard, Waits waits) {
    this.progress = progress;
    this.guard = guard;
    this.waits = waits;
  }

  void start() {
    thread.start();
  }

  /** Hears that the rank's holder is about to leave, and says whether this thread goes on. */
  @SuppressWarnings({"NonAtomicVolatileUpdate", "ReferenceEquality"})
  boolean noteLeaving() {
    isOver = !progress.isInSession || guard.isBroken();
    if (Thread.currentThread() != thread) {
      programCalls++;
      if (isAsleep && (isOver || hasWork())) {
        isAsleep = false;
        LockSupport.unpark(thread);
      }
    }
    return !isOver;
  }

  private void run() {
    while (!isOver) {
      advance();
      while (isAsleep && !isOver) {
        LockSupport.park(this);
        Thread.interrupted(); // The program may interrupt threads that are not its own.
      }
      awaitPauseInCalls();
    }
  }

  private void awaitPauseInCalls() {
    long seen = -1;
    for (int i = 0; i < MOST_PAUSES && seen != programCalls && !isOver; i++) {
      seen = programCalls;
      LockSupport.parkNanos(this, PAUSE_NANOS);
      Thread.interrupted();
    }
  }

  /** A thread of the program that blocks polls for itself, which saves waking it. */
  private void advance() {
    guard.take();
    try {
      if (!isOver && hasWork()) {
        long seen = programCalls;
        BooleanSupplier isDone = () -> progress.pending.isEmpty() || programCalls != seen;
        waits.await(new Waits.Wait(List.of(), /* endsByCompletion= */ false, isDone, () -> {}));
      }
      isAsleep = !hasWork();
    } catch (RuntimeException | Error e) {
      // The program hears of it in its next call.
      guard.breakWith(e);
    } finally {
      guard.leave();
    }
  }

  private boolean hasWork() {
    return !progress.pending.isEmpty() && waits.count() == 0;
  }
}
