package dev.tutti.simulator.run;

import dev.tutti.PointToPoint;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.process.LibraryClasses;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.check.CollectiveMatcher;
import dev.tutti.simulator.check.LeftoverCheck;
import dev.tutti.simulator.check.PendingBufferCheck;
import dev.tutti.simulator.check.QueryDecider;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.network.Node;
import dev.tutti.simulator.network.PacketRouter;
import dev.tutti.simulator.network.SimulatedTransport;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.SourceLines;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows the simulation what one rank is doing, and gives the rank the simulation's decisions. */
final class RankObserver implements Arbiter {
  // A loop that polls in vain tells nothing new after a few turns.
  private static final int MOST_FRUITLESS_POLLS_LOGGED = 8;

  // Reading the clock takes time, and ever more of it, so that a loop with a deadline soon ends.
  private static final long CLOCK_READ_NANOS = 25;
  private static final long LONGEST_READ_NANOS = 1_000_000;
  private static final int READS_PER_DOUBLING = 1024;

  private final RunContext run;
  private final Outcome outcome;
  private final Scheduler scheduler;
  private final PacketRouter router;
  private final CollectiveMatcher collectives;
  private final SimulatedTransport transport;
  private final Node node;
  private final RankThread rank;
  final @Nullable PendingBufferCheck pendingBuffers;
  private final @Nullable LeftoverCheck leftovers;
  private long lastCaller;
  private long callsAtClockRead;
  private long spentReadingNanos;
  private CallType lastFailedCall = CallType.RECEIVE;

  /** Whether the program has tried to cancel a receive, which late matching could affect. */
  boolean hasCancelled;

  // Made on first use, since a rank that only joins collectives needs none.
  private @Nullable QueryDecider queries;

  RankObserver(
      RunContext run,
      Scheduler scheduler,
      PacketRouter router,
      CollectiveMatcher collectives,
      SimulatedTransport transport) {
    this.run = run;
    this.outcome = run.outcome();
    this.scheduler = scheduler;
    this.router = router;
    this.collectives = collectives;
    this.transport = transport;
    node = router.nodes.get(transport.rank());
    rank = node.rank;
    boolean checked = run.mode() == Mode.CHECKED;
    pendingBuffers = checked ? new PendingBufferCheck(run, rank.number) : null;
    leftovers = checked ? new LeftoverCheck(outcome, rank.number) : null;
  }

  boolean mayHaveMoves() {
    return rank.state != RankThread.State.ENDED
        && (node.mayHaveMoves() || (queries != null && queries.isOpen()));
  }

  void listMoves(List<Move> moves) {
    if (node.mayHaveMoves()) {
      node.matcher().listMoves(moves);
    }
    if (queries != null) {
      queries.listMoves(moves);
    }
  }

  @Override
  public void started(Call call) {
    scheduler.requireRunning(rank);
    CallKind kind = call.kind();
    countCall();
    long thread = Thread.currentThread().threadId();
    run.activity().hasSeveralCallers |= lastCaller != 0 && lastCaller != thread;
    lastCaller = thread;
    if (run.log().isOn()
        && (kind != CallKind.PROBE
            || !call.isAsync()
            || run.activity().fruitlessPolls < MOST_FRUITLESS_POLLS_LOGGED)) {
      rank.sourceLine = run.sourceLineIfTraced();
      run.log().started(rank.number, rank.clockNanos, call, rank.sourceLine);
    }
    boolean isCollective = CallType.of(call).isCollective();
    if (isCollective || call.isAsync()) {
      rank.work(run.setup().network.host().call().toNanos());
    }
    if (isCollective) {
      collectives.join(rank, call);
    }
    if (pendingBuffers != null && kind != CallKind.PROBE) {
      pendingBuffers.started(call, rank.sourceLine);
    }
    if (isWanting(call)) {
      node.matcher().want(call);
    }
  }

  /** Stops a run that has made too many. */
  void countCall() {
    outcome.unwindIfOver();
    long limit = run.setup().runLimit.calls();
    if (++run.activity().calls > limit) {
      throw outcome.stop(scheduler.neverEnding(String.format(Locale.ROOT, "%,d calls", limit)));
    }
  }

  @Override
  public boolean admits(Call collective) {
    return collectives.admits(collective);
  }

  @Override
  public void completed(Call call) {
    if (outcome.isOver()) {
      return;
    }
    run.log().completed(rank.clockNanos, call);
    if (call.isAsync() && call.kind() != CallKind.PROBE) {
      queries().completed(call);
    }
    boolean failed = call.failure().isPresent();
    if (failed) {
      lastFailedCall = CallType.of(call);
    }
    if (isWanting(call)) {
      node.matcher().completed(call);
    } else if (call.kind() == CallKind.SEND) {
      transport.completed(call);
      if (failed) {
        router.nodes.get(call.group().jobRank(call.peer())).matcher().withdraw(call);
      }
    }
  }

  @Override
  public void reported(Call call) {
    queries().reported(call);
    if (pendingBuffers != null) {
      pendingBuffers.reported(call);
    }
  }

  @Override
  public void opened(Group group) {
    run.activity().anyOpened = true;
    node.communicators.open(group.id());
    if (leftovers != null) {
      leftovers.opened(group, run.sourceLineIfTraced());
    }
  }

  @Override
  public void closed(Group group) {
    node.communicators.close(group.id());
    node.dropUnwantedMessages();
    if (leftovers != null && pendingBuffers != null && !outcome.isOver()) {
      leftovers.closed(group, pendingBuffers);
    }
  }

  @Override
  public void waiting(List<? extends Call> calls) {
    rank.waitingOn = calls;
    rank.finishesExamined = -1;
  }

  @Override
  public void answered(Query query, long answer) {
    if (query == Query.TIME) {
      run.activity().hasReadClock = true;
      long idleNanos = callsAtClockRead == run.activity().calls ? spentReadingNanos : 0;
      long step = Math.clamp(idleNanos / READS_PER_DOUBLING, CLOCK_READ_NANOS, LONGEST_READ_NANOS);
      spentReadingNanos = idleNanos + step;
      callsAtClockRead = run.activity().calls;
      rank.clockNanos += step;
    }
  }

  @Override
  public int decide(Query query, List<? extends Call> calls) {
    outcome.unwindIfOver();
    hasCancelled |= query == Query.CANCEL;
    return queries().decide(query, calls);
  }

  private QueryDecider queries() {
    if (queries == null) {
      queries = new QueryDecider(scheduler, rank);
    }
    return queries;
  }

  /** Names the mistake behind an exception that left the rank, or an abort. */
  Problem classify(Failure failure) {
    Throwable cause = failure.cause().orElse(null);
    Site site =
        new Site(rank.number, cause == null ? run.sourceLineIfTraced() : SourceLines.of(cause));
    Kind kind = cause == null ? Kind.EXCEPTION : kindOf(cause);
    SimulationFailure.Kind outcome =
        cause == null ? SimulationFailure.Kind.ABORTED : SimulationFailure.Kind.RANK_FAILED;
    return new Problem(outcome, kind, failure.summary(), List.of(site), failure.status(), cause);
  }

  /** A library may wrap Tutti's error in an exception of its own. */
  private Kind kindOf(Throwable thrown) {
    boolean isWrapper =
        !(thrown instanceof TuttiException)
            && LibraryClasses.isLibrary(thrown.getClass().getName());
    return (isWrapper ? thrown.getCause() : thrown) instanceof TuttiException error
        ? kindOf(error)
        : Kind.EXCEPTION;
  }

  private Kind kindOf(TuttiException error) {
    return switch (error.kind()) {
      case INVALID_ARGUMENT -> Kind.INVALID_ARGUMENT;
      case CLOSED -> Kind.USE_AFTER_CLOSE;
      case INVALID_STATE -> kindOfInvalidState("" + error.getMessage());
      case TRUNCATION -> Kind.TRUNCATION;
      case TYPE_MISMATCH -> Kind.TYPE_MISMATCH;
      case COLLECTIVE_MISMATCH -> Kind.COLLECTIVE_MISMATCH;
      case PEER_FINISHED ->
          lastFailedCall.isCollective()
              ? Kind.COLLECTIVE_MISMATCH
              : lastFailedCall == CallType.SEND ? Kind.MESSAGE_NEVER_RECEIVED : Kind.DEADLOCK;
      case CONCURRENT_USE, TRANSPORT, RANK_FAILED -> Kind.EXCEPTION;
    };
  }

  private static Kind kindOfInvalidState(String message) {
    if (message.contains(" was started already")) {
      return Kind.REQUEST_STARTED_TWICE;
    }
    if (message.contains(" still uses ")) {
      return Kind.MEMORY_FREED_WHILE_PENDING;
    }
    return message.contains(" still pending when ")
        ? Kind.REQUEST_NEVER_COMPLETED
        : Kind.INVALID_STATE;
  }

  private static boolean isWanting(Call call) {
    return (call.kind() == CallKind.RECEIVE || call.kind() == CallKind.PROBE)
        && call.peer() != PointToPoint.NO_RANK;
  }
}
