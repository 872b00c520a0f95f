package dev.tutti.simulator;

import dev.tutti.PointToPoint;
import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the simulation what one rank is doing, and gives the rank the simulation's decisions. */
final class RankObserver implements Arbiter {
  // A loop that polls in vain tells nothing new after a few turns.
  private static final int MOST_FRUITLESS_POLLS_LOGGED = 8;

  // Reading the clock takes time, so that a loop with a deadline ends.
  private static final long CLOCK_READ_NANOS = 25;

  private final Rank rank;
  private final Simulation simulation;
  private final @Nullable Loans loans;
  private final @Nullable Leftovers leftovers;
  private String latestSourceLine = "";
  private CallKind lastFailedCall = CallKind.RECEIVE;

  RankObserver(Rank rank) {
    this.rank = rank;
    this.simulation = rank.simulation;
    boolean checked = simulation.mode == Simulation.Mode.CHECKED;
    loans = checked ? new Loans(rank) : null;
    leftovers = checked ? new Leftovers(rank) : null;
  }

  /** Where the program last called, in a traced run. */
  String latestSourceLine() {
    return latestSourceLine;
  }

  @Override
  public void started(Call call) {
    simulation.unwindIfFailed();
    CallKind kind = call.kind();
    if (simulation.log.isOn()
        && (kind != CallKind.PROBE
            || !call.isAsync()
            || simulation.standstill.fruitlessPolls() < MOST_FRUITLESS_POLLS_LOGGED)) {
      latestSourceLine = SourceLines.ofCaller();
      simulation.log.started(rank, call, latestSourceLine);
    }
    if (kind.isCollective()) {
      simulation.meetings.join(rank, call);
    }
    if (loans != null && kind != CallKind.PROBE) {
      loans.started(call, latestSourceLine);
    }
    if (isWanting(call)) {
      rank.matcher().want(call);
    }
  }

  @Override
  public boolean admits(Call collective) {
    return simulation.meetings.admits(collective);
  }

  @Override
  public void completed(Call call) {
    if (simulation.hasFailed()) {
      return;
    }
    simulation.log.completed(rank, call);
    boolean failed = call.failure().isPresent();
    if (failed) {
      lastFailedCall = call.kind();
    }
    if (isWanting(call)) {
      rank.matcher().completed(call);
    } else if (call.kind() == CallKind.SEND) {
      rank.transport.completed(call);
      if (failed) {
        simulation.ranks.get(call.group().jobRank(call.peer())).matcher().withdraw(call);
      }
    }
  }

  @Override
  public void reported(Call call) {
    rank.inquiry().reported(call);
    if (loans != null) {
      loans.reported(call);
    }
  }

  @Override
  public void opened(Group group) {
    if (leftovers != null) {
      leftovers.opened(group, sourceLineIfTraced());
    }
  }

  @Override
  public void closed(Group group) {
    if (leftovers != null && loans != null && !simulation.hasFailed()) {
      leftovers.closed(group, loans);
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
      rank.clockNanos += CLOCK_READ_NANOS;
    }
  }

  @Override
  public int decide(Query query, List<? extends Call> calls) {
    simulation.unwindIfFailed();
    simulation.hasCancelled |= query == Query.CANCEL;
    return rank.inquiry().decide(query, calls);
  }

  String sourceLineIfTraced() {
    return simulation.log.isOn() ? SourceLines.ofCaller() : "";
  }

  /** Names the mistake behind an exception that left the rank, or an abort. */
  Problem classify(Failure failure) {
    Throwable cause = failure.cause().orElse(null);
    Site site = new Site(rank.number, cause == null ? sourceLineIfTraced() : SourceLines.of(cause));
    Kind kind = cause instanceof TuttiException error ? kindOf(error) : Kind.EXCEPTION;
    SimulationFailure.Kind outcome =
        cause == null ? SimulationFailure.Kind.ABORTED : SimulationFailure.Kind.RANK_FAILED;
    return new Problem(outcome, kind, failure.summary(), List.of(site), failure.status(), cause);
  }

  private Kind kindOf(TuttiException error) {
    return switch (error.kind()) {
      case INVALID_ARGUMENT -> Kind.INVALID_ARGUMENT;
      case CLOSED -> Kind.USE_AFTER_CLOSE;
      case INVALID_STATE -> Kind.REQUEST_STARTED_TWICE;
      case TRUNCATION -> Kind.TRUNCATION;
      case TYPE_MISMATCH -> Kind.TYPE_MISMATCH;
      case COLLECTIVE_MISMATCH -> Kind.COLLECTIVE_MISMATCH;
      case PEER_FINISHED ->
          lastFailedCall.isCollective()
              ? Kind.COLLECTIVE_MISMATCH
              : lastFailedCall == CallKind.SEND ? Kind.MESSAGE_NEVER_RECEIVED : Kind.DEADLOCK;
      case CONCURRENT_USE, TRANSPORT, RANK_FAILED -> Kind.EXCEPTION;
    };
  }

  private static boolean isWanting(Call call) {
    return (call.kind() == CallKind.RECEIVE || call.kind() == CallKind.PROBE)
        && call.peer() != PointToPoint.NO_RANK;
  }
}
