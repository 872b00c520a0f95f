package dev.tutti.simulator;

import dev.tutti.simulator.Choices.Choice;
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
    runnable.addAll(simulation.ranks);
    handOver(next());
  }

  /** Lets any rank that can run go next, perhaps this one. */
  void giveWay(Rank rank) {
    simulation.unwindIfFailed();
    runnable.add(rank);
    switchFrom(rank);
  }

  boolean othersCanRun() {
    return !runnable.isEmpty();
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
      switchFrom(rank);
    }
    boolean hadNews = rank.hasNews;
    rank.hasNews = false;
    return !hadNews;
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
  }

  /** Gives the baton away for good. */
  void end(Rank rank) {
    rank.state = State.ENDED;
    if (!released) {
      finishes++;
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
    if (runnable.isEmpty() && !simulation.hasFailed()) {
      resolveStandstill();
    }
    if (simulation.hasFailed()) {
      return nextToUnwind();
    }
    if (runnable.isEmpty()) {
      return null;
    }
    int index = simulation.choices.among(Choice.NEXT_RANK, runnable.size());
    Rank chosen = runnable.set(index, runnable.getLast());
    runnable.removeLast();
    return chosen;
  }

  /** Lets blocked ranks discover waits on finished peers; when they have, it is a deadlock. */
  private void resolveStandstill() {
    List<Rank> blocked =
        simulation.ranks.stream().filter(rank -> rank.state == State.BLOCKED).toList();
    for (Rank rank : blocked) {
      if (rank.finishesExamined != finishes) {
        rank.finishesExamined = finishes;
        unblock(rank);
      }
    }
    if (runnable.isEmpty() && !blocked.isEmpty()) {
      simulation.fail(
          SimulationFailure.Kind.DEADLOCK,
          blocked.getFirst(),
          DeadlockReport.of(simulation, blocked));
    }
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
      runnable.add(rank);
    }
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
