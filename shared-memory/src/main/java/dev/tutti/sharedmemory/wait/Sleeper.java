package dev.tutti.sharedmemory.wait;

import dev.tutti.sharedmemory.control.ControlFile;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Puts a rank to sleep, and wakes its peers. Without a {@link Futex}, each sleep lasts its time.
 *
 * <p>The rank announces a sleep in the control file, polls once more, and only then sleeps. A peer
 * that writes in between finds the announcement. Its own write and read are not fenced, so it can
 * miss one in rare cases, and every sleep has a time limit.
 */
public final class Sleeper {
  private final int rank;
  private final ControlFile control;
  private final @Nullable Futex futex = Futex.ofThisSystem();

  public Sleeper(int rank, ControlFile control) {
    this.rank = rank;
    this.control = control;
    // The first call links, which would otherwise delay a message.
    wake(rank);
  }

  /** Announces a sleep or, if one is announced, sleeps. The interrupt flag is kept. */
  public void announceOrSleep(long mostNanos) {
    if (!control.isAsleep(rank)) {
      control.setAsleep(rank, true);
    } else if (futex == null || Thread.currentThread().isVirtual()) {
      // In a native call, a virtual thread would keep its carrier.
      park(mostNanos);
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

  private void wake(int peer) {
    control.setAsleep(peer, false);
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
