package dev.tutti.sharedmemory.wait;

import dev.tutti.sharedmemory.control.ControlFile;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Puts a rank to sleep, and wakes its peers. Until it has a {@link Futex}, each sleep lasts its
 * time.
 *
 * <p>The rank announces a sleep in the control file, polls once more, and only then sleeps. A peer
 * that writes in between finds the announcement. Its own write and read are not fenced, so it can
 * miss one in rare cases, and every sleep has a time limit.
 */
public final class Sleeper {
  private static final long LONG_SLEEPS_NANOS = 150_000_000;
  private static final long LOOK_EVERY_NANOS = 200_000_000;

  private final int rank;
  private final ControlFile control;
  private volatile @Nullable Futex linkedFutex;
  private volatile @Nullable Thread parked;
  private long parkedNanos;

  public Sleeper(int rank, ControlFile control) {
    this.rank = rank;
    this.control = control;
  }

  /**
   * Links the futex once some rank has slept for long, and returns. Linking takes a tenth of a
   * second, which a job without long waits should not pay. The rank that must wake the sleeper is
   * computing meanwhile, so this needs a thread of its own.
   */
  public void linkWhenNeeded() {
    try {
      while (!control.hasLongSleeps()) {
        park(LOOK_EVERY_NANOS);
      }
      Futex futex = Futex.ofThisSystem();
      if (futex != null) {
        futex.wakeOne(control.asleepAddress(rank)); // The first call finishes the linking.
        linkedFutex = futex;
      }
    } catch (VirtualMachineError | LinkageError heapIsFull) {
      // That is the program's to report, and sleeps end without a futex too.
    }
  }

  /** Announces a sleep or, if one is announced, sleeps. The interrupt flag is kept. */
  public void announceOrSleep(long mostNanos) {
    Futex futex = linkedFutex;
    if (!control.isAsleep(rank)) {
      control.setAsleep(rank, true);
    } else if (futex == null || Thread.currentThread().isVirtual()) {
      // In a native call, a virtual thread would keep its carrier.
      parked = Thread.currentThread();
      if (control.isAsleep(rank)) {
        park(mostNanos);
      }
      parked = null;
      parkedNanos += mostNanos;
      if (parkedNanos >= LONG_SLEEPS_NANOS) {
        control.markLongSleeps();
      }
    } else {
      futex.await(control.asleepAddress(rank), ControlFile.ASLEEP, mostNanos);
    }
  }

  /** Call this after giving a peer a frame, or room for one. */
  public void wakeIfAsleep(int peer) {
    if (control.isAsleep(peer)) {
      wake(peer);
    }
  }

  /** Wakes this rank, from another of its threads. */
  public void wakeSelf() {
    wakeIfAsleep(rank);
    LockSupport.unpark(parked);
  }

  private void wake(int peer) {
    control.setAsleep(peer, false);
    Futex futex = linkedFutex;
    if (futex != null) {
      futex.wakeOne(control.asleepAddress(peer));
    }
  }

  private static void park(long nanos) {
    if (!Thread.interrupted()) {
      LockSupport.parkNanos(nanos);
      return;
    }
    // An interrupt leaves a permit as well as the flag, and either would end the park at once.
    LockSupport.parkNanos(1);
    LockSupport.parkNanos(nanos);
    Thread.currentThread().interrupt();
  }
}
