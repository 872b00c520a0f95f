package dev.tutti.simulator.run;

import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Failure;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.check.CollectiveMatcher;
import dev.tutti.simulator.network.PacketRouter;
import dev.tutti.simulator.network.SimulatedTransport;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One simulated process: its thread, its engine, and what watches that. */
public final class Rank {
  // Inherited, so that a thread which a rank starts belongs to that rank.
  private static final InheritableThreadLocal<Rank> CURRENT = new InheritableThreadLocal<>();

  public final int number;
  public final RankThread thread;
  public final RankEngine engine;
  final SimulatedTransport transport;
  final RankObserver observer;

  /** What its program returned or printed. */
  public @Nullable Object result;

  private final Outcome outcome;

  Rank(
      RunContext run,
      Scheduler scheduler,
      PacketRouter router,
      CollectiveMatcher collectives,
      int number,
      Tuning tuning) {
    this.number = number;
    outcome = run.outcome();
    thread = scheduler.ranks.get(number);
    transport = new SimulatedTransport(run, scheduler, router, number, this::fail);
    observer = new RankObserver(run, scheduler, router, collectives, transport);
    engine =
        new RankEngine(
            new Connection(transport, transport, transport, transport, null),
            tuning,
            List.of(observer),
            observer);
  }

  /** The rank that the calling thread belongs to, if that is still running. */
  public static @Nullable Rank current() {
    Rank rank = CURRENT.get();
    return rank == null || rank.thread.state == RankThread.State.ENDED ? null : rank;
  }

  void adoptCurrentThread() {
    CURRENT.set(this);
  }

  /** Judges the end of its process. */
  public void exited(int status) {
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

  void fail(Failure failure) {
    if (!thread.hasCrashed) {
      outcome.thrown(observer.classify(failure));
    }
  }
}
