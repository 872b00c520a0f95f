package dev.tutti.mpi.rank;

import dev.tutti.engine.spi.Failure;
import dev.tutti.launcher.Descendants;
import dev.tutti.mpi.binding.Library;
import dev.tutti.mpi.protocol.MpiTransport;
import dev.tutti.mpi.site.LaunchEnvironment;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Decides who may call MPI, and ends the job when this rank fails. */
final class RankProcess implements MpiTransport.Owner {
  // Lets the launcher pass the report on before its own words, and other threads leave MPI.
  private static final Duration TIME_TO_BE_HEARD = Duration.ofMillis(100);
  private static final Duration TIME_TO_ABORT = Duration.ofSeconds(2);
  private static final int RESERVE_BYTES = 1 << 20;

  private enum State {
    RUNNING,
    ABORTING,
    FINALIZED
  }

  private final Library library;
  private final boolean confined;

  // The only thread that may call MPI, if the application initialised it so.
  private final @Nullable Thread mainThread;

  private final AtomicBoolean failed = new AtomicBoolean();
  private volatile State state = State.RUNNING;

  @SuppressWarnings("UnusedVariable") // Dropped to make room for a report when the heap is full.
  private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

  /** The library must be initialised. */
  RankProcess(Library library) {
    this.library = library;
    confined = !library.allowsOtherThreads();
    mainThread = confined && library.isOnMainThread() ? Thread.currentThread() : null;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void admitCaller() {
    if (state != State.RUNNING) {
      if (state == State.FINALIZED) {
        throw Startup.refusal("MPI has been finalised, and cannot start twice");
      }
      awaitTheEnd();
    }
    if (confined && Thread.currentThread() != mainThread) {
      throw Startup.refusal(
          "thread '%s' may not call MPI, which another initialised; ask for MPI_THREAD_SERIALIZED"
              .formatted(Thread.currentThread().getName()));
    }
  }

  /** Never finalises, which would wait for the other ranks. */
  @Override
  public RuntimeException abort(Failure failure) {
    reserve = null;
    if (failed.getAndSet(true)) {
      awaitTheEnd();
    }
    boolean usable = state == State.RUNNING;
    state = State.ABORTING;
    try {
      System.out.flush();
      System.err.println(failure.report());
      System.err.flush();
      haltLater(failure.status());
      // Without a launcher, MPI's own daemon is a child of this process, and must hear the abort.
      if (LaunchEnvironment.current().hasLauncher()) {
        Descendants.kill();
      }
      pause(TIME_TO_BE_HEARD);
      if (usable) {
        library.abort(failure.status());
      }
    } finally {
      Runtime.getRuntime().halt(failure.status());
    }
    return new IllegalStateException("the process outlived its halt");
  }

  void finalized() {
    state = State.FINALIZED;
  }

  boolean isRunning() {
    return state == State.RUNNING;
  }

  // MPI_Abort waits for the launcher, which may be gone.
  private static void haltLater(int status) {
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          pause(TIME_TO_ABORT);
          Runtime.getRuntime().halt(status);
        });
  }

  private static void awaitTheEnd() {
    while (true) {
      pause(TIME_TO_ABORT);
    }
  }

  private static void pause(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
      Thread.interrupted();
      LockSupport.parkNanos(left);
    }
  }
}
