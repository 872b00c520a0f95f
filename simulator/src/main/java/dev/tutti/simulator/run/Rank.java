package dev.tutti.simulator.run;

import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Observer;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.check.CollectiveMatcher;
import dev.tutti.simulator.network.PacketRouter;
import dev.tutti.simulator.network.SimulatedTransport;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One simulated process: its thread, its engine, and what watches that. */
public final class Rank {
  // Inherited, so that a thread which a rank starts belongs to that rank.
  private static final InheritableThreadLocal<Rank> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected Rank childValue(Rank maker) {
          if (maker != null) {
            maker.hasMadeThread = true;
          }
          return maker;
        }
      };

  private static final long LONGEST_SLEEP_NANOS = Duration.ofDays(365).toNanos();

  public final int number;
  public final RankThread thread;
  public final RankEngine engine;
  final SimulatedTransport transport;
  final RankObserver observer;

  /** What its program returned or printed. */
  public @Nullable Object result;

  private final Outcome outcome;
  private final boolean isChecked;
  private volatile boolean hasMadeThread;
  private volatile boolean hasExited;

  Rank(
      RunContext run,
      Scheduler scheduler,
      PacketRouter router,
      CollectiveMatcher collectives,
      int number,
      Tuning tuning) {
    this.number = number;
    outcome = run.outcome();
    isChecked = run.mode() == Mode.CHECKED;
    thread = scheduler.ranks.get(number);
    transport = new SimulatedTransport(run, scheduler, router, number, this::fail);
    observer = new RankObserver(run, scheduler, router, collectives, transport);
    engine =
        new RankEngine(
            new Connection(transport, transport, transport, transport, null),
            tuning,
            List.of(observer),
            observer);
    if (isChecked || run.log().isOn()) {
      engine.guard().watcher = new RankWatcher(run.log(), thread, observer.pendingBuffers);
    }
  }

  /** The rank that the calling thread belongs to, if that is still running. */
  public static @Nullable Rank current() {
    Rank rank = CURRENT.get();
    return rank == null || rank.thread.state == RankThread.State.ENDED ? null : rank;
  }

  void adoptCurrentThread() {
    CURRENT.set(this);
  }

  public boolean hasMadeThread() {
    return hasMadeThread;
  }

  /** Notes that it gives work to threads that it has not made. */
  public void usesPool() {
    hasMadeThread = true;
  }

  /** Whether its process would be ending, whatever its threads do. */
  public boolean isEnding() {
    return hasExited || outcome.isOver();
  }

  /** Its virtual time, in nanoseconds. */
  public long readClock() {
    observer.answered(Observer.Query.TIME, thread.clockNanos);
    return thread.clockNanos;
  }

  /** Lets virtual time pass. */
  public void sleep(long nanos) {
    thread.clockNanos += Math.min(nanos, LONGEST_SLEEP_NANOS);
    if (!hasMadeThread) {
      observer.countCall();
    }
  }

  /** Judges the end of its process. */
  public void exited(int status) {
    hasExited = true;
    boolean isOpen = engine.isInSession();
    if ((status != 0 || isOpen) && !thread.hasCrashed) {
      String text =
          "rank %d exited with status %d%s"
              .formatted(number, status, isOpen ? " before it had closed its communicator" : "");
      Finding.Kind kind =
          status == 0 ? Finding.Kind.COMMUNICATOR_NOT_CLOSED : Finding.Kind.EXCEPTION;
      outcome.fail(
          Problem.ending(
              SimulationFailure.Kind.ABORTED,
              kind,
              text,
              List.of(new Finding.Site(number, thread.sourceLine))));
    }
  }

  /** A process would go on after an exception on another thread, but a check must not pass. */
  public boolean failIfChecked(Throwable uncaught) {
    if (isChecked) {
      fail(Failure.thrown(number, uncaught));
    }
    return isChecked;
  }

  boolean endsSearch(@Nullable Throwable thrown) {
    return isChecked && outcome.endIfOutOfMemory(thrown);
  }

  void fail(Failure failure) {
    if (!thread.hasCrashed && !endsSearch(failure.cause().orElse(null))) {
      outcome.thrown(observer.classify(failure));
    }
  }
}
