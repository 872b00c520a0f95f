package dev.tutti.simulator.run;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.spi.Failure;
import dev.tutti.simulator.RankFunction;
import dev.tutti.simulator.check.CollectiveMatcher;
import dev.tutti.simulator.check.LeftoverCheck;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.log.EventLog;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.network.PacketRouter;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;
import dev.tutti.simulator.threads.Activity;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import dev.tutti.simulator.trace.Trace;
import dev.tutti.spi.Session;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a program on all its ranks. */
public final class Simulation implements Scheduler.Driver {
  /** What a rank does from the start of its process to the end. */
  public interface Program {
    void run(Rank rank) throws Throwable;
  }

  private static final long CALLS_PER_ENTRY = 5;
  private static final int BYTES_PER_CALL = 2048;

  public final EventLog log;
  public final Outcome outcome = new Outcome();
  public final Activity activity = new Activity();
  public final List<Rank> ranks;

  private final Mode mode;
  private final Program program;
  private final Scheduler scheduler;
  private final PacketRouter router;
  private final CollectiveMatcher collectives;
  private final MoveChooser moves;

  public Simulation(Setup setup, Mode mode, Choices choices, Tracing tracing, Program program) {
    this.mode = mode;
    this.program = program;
    log = new EventLog(tracing);
    RunContext run = new RunContext(setup, mode, choices, log, outcome, activity);
    scheduler = new Scheduler(run, this);
    router = new PacketRouter(run, scheduler);
    collectives = new CollectiveMatcher(run, scheduler);
    Tuning tuning = Tuning.of(setup.settings);
    ranks =
        IntStream.range(0, setup.ranks)
            .mapToObj(number -> new Rank(run, scheduler, router, collectives, number, tuning))
            .toList();
    moves = new MoveChooser(run, scheduler, router, collectives, ranks);
  }

  /** The program of a rank that runs a body on its communicator. */
  public static Program program(RankFunction<?> body) {
    return program(body, result -> result);
  }

  /** Converts the result before closing frees the communicator's memory. */
  public static Program program(RankFunction<?> body, UnaryOperator<@Nullable Object> keep) {
    requireNonNull(body, "the body is null");
    return rank -> {
      Session session = rank.engine.openSession();
      rank.result = keep.apply(body.apply(session.world()));
      session.world().close();
    };
  }

  public Simulation run() {
    scheduler.run();
    router.close();
    if (mode == Mode.CHECKED && !outcome.isOver() && outcome.crash().isEmpty()) {
      outcome
          .leftover()
          .or(collectives::skipped)
          .or(() -> LeftoverCheck.unreceivedMessage(router.nodes))
          .ifPresent(outcome::fail);
    }
    return this;
  }

  /** Whether some rank has tried to cancel a receive, which late matching could affect. */
  public boolean hasCancelled() {
    return ranks.stream().anyMatch(rank -> rank.observer.hasCancelled);
  }

  /** The virtual time at which the last rank ended. */
  public long endNanos() {
    return scheduler.ranks.stream().mapToLong(rank -> rank.clockNanos).max().orElseThrow();
  }

  public long calls() {
    return activity.calls;
  }

  /** The calls, with the data and the trace in units that cost about as much as a call. */
  public long work() {
    return activity.calls
        + CALLS_PER_ENTRY * log.entries.size()
        + activity.bytesSent / BYTES_PER_CALL;
  }

  public Trace trace(@Nullable Problem shown, List<String> story, String token) {
    return log.toTrace(ranks.size(), endNanos(), shown, story, token);
  }

  @Override
  public void live(int number) {
    Rank rank = ranks.get(number);
    rank.adoptCurrentThread();
    Throwable thrown = null;
    try {
      program.run(rank);
    } catch (Throwable cause) {
      thrown = cause;
    }
    // Another of the rank's threads may have given its turn away, and gets it back for this.
    CallGuard guard = rank.engine.guard();
    guard.take();
    try {
      if (thrown == null) {
        rank.exited(0);
      } else if (!(thrown instanceof Unwind) && !rank.endsSearch(thrown)) {
        // What caused an Unwind has been recorded.
        rank.fail(Failure.thrown(number, thrown));
      }
    } finally {
      rank.engine.releaseMemory();
      scheduler.end(rank.thread);
      guard.leave();
    }
  }

  @Override
  public boolean resolve() {
    return moves.resolve();
  }
}
