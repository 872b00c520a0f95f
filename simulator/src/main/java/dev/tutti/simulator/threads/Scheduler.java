package dev.tutti.simulator.threads;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.SourceLines;
import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.RankThread.State;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets one rank's thread run at a time, so that nothing else needs a lock. */
@SuppressWarnings("ReferenceEquality") // Ranks are told apart by identity.
public final class Scheduler {
  /** What the scheduler asks of the run. */
  public interface Driver {
    /** The whole life of a rank's thread. */
    void live(int rank);

    /** Takes one step when no rank can run, and says whether there was any to take. */
    boolean resolve();
  }

  private static final long LOOK_EVERY_MILLIS = 20;
  private static final int MOST_RANKS_SHOWN = 16;

  /** Opens when the last rank has ended. */
  final CountDownLatch ended = new CountDownLatch(1);

  public final List<RankThread> ranks;

  private final RunContext run;
  private final Outcome outcome;
  private final Driver driver;

  // The ranks that could run, without the one that does.
  private final List<RankThread> runnable = new ArrayList<>();
  private final List<RankThread> slowAndRunnable = new ArrayList<>();
  // Ranks whose other threads want to make a call. Those threads run whenever they like.
  private final BlockingQueue<RankThread> wanted = new LinkedBlockingQueue<>();
  private final List<Thread> threads;
  private final Alternation alternation = new Alternation();
  private long finishes;
  private int nextToUnwind;

  // For the watchdog.
  private volatile @Nullable RankThread running;
  private volatile long handovers;
  private volatile boolean released;

  public Scheduler(RunContext run, Driver driver) {
    this.run = run;
    this.outcome = run.outcome();
    this.driver = driver;
    ranks =
        IntStream.range(0, run.setup().ranks)
            .mapToObj(rank -> new RankThread(rank, run.setup().faults.slowdown(rank)))
            .toList();
    // Made here, so that no rank seems to have made a thread.
    threads =
        ranks.stream()
            .map(rank ->
                Thread.ofVirtual()
                    .name("rank-" + rank.number)
                    .unstarted(() -> driver.live(rank.number)))
            .toList();
  }

  /** Runs all ranks to their end. */
  public void run() {
    try (var _ = new ExitTrap(this)) {
      ranks.reversed().forEach(this::enqueue);
      handOver(next());
      new Watchdog(this, run).awaitEnd();
    }
  }

  /**
   * Waits for news.
   *
   * @return whether none came, and the rank should look for finished peers instead
   */
  public boolean block(RankThread rank) {
    requireRunning(rank);
    if (!rank.hasNews) {
      rank.state = State.BLOCKED;
      run.activity().mayWaitOnFinished |= !rank.isPolling;
      switchFrom(rank);
    }
    boolean wasWanted = rank.isWanted;
    rank.isWanted = false;
    return !rank.hasNews && !wasWanted;
  }

  /** Tells a rank that something has happened for it. */
  public void wake(RankThread rank) {
    rank.hasNews = true;
    rank.finishesExamined = -1;
    unblock(rank);
  }

  /** Stops a thread whose rank has ended, or whose run has. */
  public void requireRunning(RankThread rank) {
    outcome.unwindIfOver();
    if (rank.state == State.ENDED) {
      throw new Unwind();
    }
  }

  /** Asks for a turn for a rank, from a thread that need not have one. */
  public void wakeFromOutside(RankThread rank) {
    wanted.add(rank);
  }

  /**
   * Waits for the other threads of some blocked ranks, and says whether one has made a call. Only
   * the wall clock can tell that none will.
   */
  public boolean awaitOtherThreads(List<RankThread> blocked) {
    boolean isInterrupted = Thread.interrupted();
    try {
      long limitNanos = run.setup().stallLimit.toNanos();
      long deadline = System.nanoTime() + limitNanos;
      while (System.nanoTime() < deadline && !outcome.isOver()) {
        RankThread rank = wanted.poll(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
        if (rank != null) {
          letIn(rank);
          return true;
        }
        if (blocked.stream().anyMatch(RankThread::hasComputingThread)) {
          deadline = System.nanoTime() + limitNanos;
        }
      }
      return outcome.isOver();
    } catch (InterruptedException e) {
      isInterrupted = true;
      return true;
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Notes that some rank has finished a session. */
  public void finished() {
    finishes++;
    run.activity().anyFinished = true;
    run.activity().mayWaitOnFinished = true;
    run.activity().fruitlessPolls = 0;
  }

  /** Lets a blocked rank look for finished peers, unless it has since the last one finished. */
  public boolean examine(RankThread rank) {
    boolean due = rank.finishesExamined != finishes;
    if (due) {
      rank.finishesExamined = finishes;
      unblock(rank);
    }
    return due;
  }

  /** Ends the running rank, and lets another run. */
  public void end(RankThread rank) {
    rank.state = State.ENDED;
    if (!released) {
      run.activity().changed(rank);
      finished();
      handOver(next());
    }
  }

  /** Says where each rank is. Any thread may ask. */
  public Problem neverEnding(String limit) {
    StringBuilder text = new StringBuilder("the run had not ended after " + limit);
    List<Site> sites = new ArrayList<>();
    RankThread first = running;
    List<RankThread> shown =
        Stream.concat(Stream.ofNullable(first), ranks.stream())
            .distinct()
            .limit(MOST_RANKS_SHOWN)
            .toList();
    for (RankThread rank : shown) {
      Thread thread = rank.state == State.BLOCKED ? rank.waiter : rank.thread;
      String activity =
          rank.state == State.ENDED
              ? "has finished"
              : thread == null ? "has not had a turn" : SourceLines.activityOf(thread);
      text.append("\n  rank ").append(rank.number).append(' ').append(activity);
      sites.add(new Site(rank.number, activity.replaceFirst("^.*? at |^has .*", "")));
    }
    if (ranks.size() > shown.size()) {
      text.append("\n  and ").append(ranks.size() - shown.size()).append(" more ranks");
    }
    return Problem.ending(
        SimulationFailure.Kind.STALLED, Finding.Kind.NEVER_ENDS, text.toString(), sites);
  }

  /** Lets all ranks of a failed run unwind at once, as the running one is stuck. */
  void releaseAll() {
    released = true;
    for (RankThread rank : ranks) {
      LockSupport.unpark(rank.waiter);
    }
  }

  @Nullable RankThread running() {
    return running;
  }

  long handovers() {
    return handovers;
  }

  private void switchFrom(RankThread rank) {
    rank.waiter = Thread.currentThread();
    rank.mayRun = false;
    run.activity().changed(rank);
    RankThread next = next();
    boolean spins =
        next != null && next != rank && alternation.shouldSpin(rank.number, next.number);
    handOver(next);
    if (spins) {
      alternation.spinForTurn(rank);
    }
    boolean interrupted = false;
    while (!rank.mayRun && !released) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    outcome.unwindIfOver();
  }

  private @Nullable RankThread next() {
    try {
      boolean going = true;
      wakeWanted();
      while (going && runnable.isEmpty() && slowAndRunnable.isEmpty() && !outcome.isOver()) {
        going = driver.resolve();
      }
      if (!outcome.isOver()) {
        return take(runnable.isEmpty() ? slowAndRunnable : runnable);
      }
    } catch (RuntimeException | Error e) {
      // Otherwise no rank would run, and the run would never end.
      if (run.mode() != Mode.CHECKED || !outcome.endIfOutOfMemory(e)) {
        outcome.fail(Problem.internal(e));
      }
    }
    return nextToUnwind();
  }

  private void wakeWanted() {
    for (RankThread rank = wanted.poll(); rank != null; rank = wanted.poll()) {
      letIn(rank);
    }
  }

  /**
   * This is no news, which would wake the rank's waiting threads, and those would want it again.
   */
  private void letIn(RankThread rank) {
    rank.isWanted |= rank.state == State.BLOCKED;
    rank.finishesExamined = -1;
    unblock(rank);
  }

  /** Takes a rank out of the list, whose last is the plain choice: the one woken most recently. */
  private @Nullable RankThread take(List<RankThread> ranks) {
    if (ranks.size() <= 1) {
      return ranks.isEmpty() ? null : ranks.removeLast();
    }
    int index =
        ranks.size()
            - 1
            - run.choices().pickRank(ranks.size(), i -> ranks.get(ranks.size() - 1 - i).number);
    RankThread chosen = ranks.set(index, ranks.getLast());
    ranks.removeLast();
    if (index < ranks.size()) {
      run.log().departure(() -> "rank " + chosen.number + " runs first");
    }
    return chosen;
  }

  private @Nullable RankThread nextToUnwind() {
    for (; nextToUnwind < ranks.size(); nextToUnwind++) {
      RankThread rank = ranks.get(nextToUnwind);
      if (rank.thread != null && rank.state != State.ENDED) {
        return rank;
      }
    }
    return null;
  }

  private void unblock(RankThread rank) {
    if (rank.state == State.BLOCKED) {
      rank.state = State.RUNNABLE;
      enqueue(rank);
    }
  }

  private void enqueue(RankThread rank) {
    (rank.slowdown == 1 ? runnable : slowAndRunnable).add(rank);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the running rank writes.
  private void handOver(@Nullable RankThread rank) {
    running = rank;
    handovers++;
    if (rank == null) {
      ended.countDown();
    } else if (rank.thread == null) {
      Thread thread = threads.get(rank.number);
      rank.thread = thread;
      thread.start();
    } else {
      Thread waiter = rank.waiter;
      rank.mayRun = true;
      if (waiter != Thread.currentThread()) {
        LockSupport.unpark(waiter);
      }
    }
  }
}
