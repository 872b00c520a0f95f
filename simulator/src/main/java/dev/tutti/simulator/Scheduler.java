package dev.tutti.simulator;

import dev.tutti.simulator.Rank.State;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Passes one baton among the ranks' threads. Only its holder runs, so nothing else needs a lock.
 */
@SuppressWarnings("ReferenceEquality") // Ranks are told apart by identity.
final class Scheduler {
  /** Opens when the last rank has ended. */
  final CountDownLatch ended = new CountDownLatch(1);

  private final Simulation simulation;

  // The ranks that could take the baton, without its holder.
  private final List<Rank> runnable = new ArrayList<>();
  private final List<Rank> slowAndRunnable = new ArrayList<>();
  private long finishes;
  private int nextToUnwind;

  // For the watchdog.
  private volatile @Nullable Rank holder;
  private volatile long handovers;
  private volatile boolean released;

  Scheduler(Simulation simulation) {
    this.simulation = simulation;
  }

  void start() {
    simulation.ranks.reversed().forEach(this::enqueue);
    handOver(next());
  }

  /**
   * Waits for news.
   *
   * @return whether none came, and the rank should look for finished peers instead
   */
  boolean block(Rank rank) {
    simulation.unwindIfFailed();
    if (!rank.hasNews) {
      rank.state = State.BLOCKED;
      if (!rank.isPolling()) {
        simulation.standstill.blocked();
      }
      switchFrom(rank);
    }
    return !rank.hasNews;
  }

  /** Tells a rank that something has happened for it. */
  void wake(Rank rank) {
    rank.hasNews = true;
    rank.finishesExamined = -1;
    unblock(rank);
  }

  /** Notes that some rank has finished a session. */
  void finished() {
    finishes++;
    simulation.standstill.finished();
  }

  /** Lets a blocked rank look for finished peers, unless it has since the last one finished. */
  boolean examine(Rank rank) {
    boolean due = rank.finishesExamined != finishes;
    if (due) {
      rank.finishesExamined = finishes;
      unblock(rank);
    }
    return due;
  }

  /** Gives the baton away for good. */
  void end(Rank rank) {
    rank.state = State.ENDED;
    if (!released) {
      finished();
      handOver(next());
    }
  }

  /** Gives up the baton of a failed run whose holder is stuck, so that all ranks unwind at once. */
  void releaseAll() {
    released = true;
    for (Rank rank : simulation.ranks) {
      LockSupport.unpark(rank.waiter);
    }
  }

  @Nullable Rank holder() {
    return holder;
  }

  long handovers() {
    return handovers;
  }

  private void switchFrom(Rank rank) {
    rank.waiter = Thread.currentThread();
    rank.hasBaton = false;
    handOver(next());
    boolean interrupted = false;
    while (!rank.hasBaton && !released) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    simulation.unwindIfFailed();
  }

  private @Nullable Rank next() {
    try {
      boolean going = true;
      while (going && runnable.isEmpty() && slowAndRunnable.isEmpty() && !simulation.hasFailed()) {
        going = simulation.standstill.resolve();
      }
      if (!simulation.hasFailed()) {
        return take(runnable.isEmpty() ? slowAndRunnable : runnable);
      }
    } catch (RuntimeException | Error e) {
      // Otherwise the baton would be lost, and the run would never end.
      simulation.fail(Problem.internal(e));
    }
    return nextToUnwind();
  }

  /** Takes a rank out of the list, whose last is the plain choice: the one woken most recently. */
  private @Nullable Rank take(List<Rank> ranks) {
    if (ranks.size() <= 1) {
      return ranks.isEmpty() ? null : ranks.removeLast();
    }
    int index = ranks.size() - 1 - simulation.choices.pickRank(ranks.reversed());
    Rank chosen = ranks.set(index, ranks.getLast());
    ranks.removeLast();
    if (index < ranks.size()) {
      simulation.log.departure(() -> "rank " + chosen.number + " runs first");
    }
    return chosen;
  }

  private @Nullable Rank nextToUnwind() {
    for (; nextToUnwind < simulation.size; nextToUnwind++) {
      Rank rank = simulation.ranks.get(nextToUnwind);
      if (rank.thread != null && rank.state != State.ENDED) {
        return rank;
      }
    }
    return null;
  }

  private void unblock(Rank rank) {
    if (rank.state == State.BLOCKED) {
      rank.state = State.RUNNABLE;
      enqueue(rank);
    }
  }

  private void enqueue(Rank rank) {
    (rank.slowdown == 1 ? runnable : slowAndRunnable).add(rank);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of the baton writes.
  private void handOver(@Nullable Rank rank) {
    holder = rank;
    handovers++;
    if (rank == null) {
      ended.countDown();
    } else if (rank.thread == null) {
      Thread thread =
          Thread.ofVirtual().name("rank-" + rank.number).unstarted(() -> simulation.live(rank));
      rank.thread = thread;
      thread.start();
    } else {
      Thread waiter = rank.waiter;
      rank.hasBaton = true;
      if (waiter != Thread.currentThread()) {
        LockSupport.unpark(waiter);
      }
    }
  }
}
