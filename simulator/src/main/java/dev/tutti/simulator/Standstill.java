package dev.tutti.simulator;

import dev.tutti.simulator.Rank.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Decides how a run goes on when no rank can run, or finds that it cannot. */
final class Standstill {
  // A poll gets its turn at the latest after so many other moves.
  private static final int PATIENCE = 1000;

  private final Simulation simulation;
  private final TreeSet<Rank> deciding =
      new TreeSet<>(Comparator.comparingInt(rank -> rank.number));
  private long fruitlessPolls;
  private int missesPassedOver;
  private boolean anyFinished;
  private boolean mayWaitOnFinished;

  Standstill(Simulation simulation) {
    this.simulation = simulation;
  }

  void mayHaveMoves(Rank rank) {
    deciding.add(rank);
  }

  /** Notes that a packet has been sent, so that polling is not in vain. */
  void progressed() {
    fruitlessPolls = 0;
  }

  long fruitlessPolls() {
    return fruitlessPolls;
  }

  /** Notes that a rank has finished a session, which any blocked rank may be waiting for. */
  void finished() {
    anyFinished = true;
    mayWaitOnFinished = true;
    fruitlessPolls = 0;
  }

  /** Notes that a rank has blocked in a call that does not return by itself. */
  void blocked() {
    mayWaitOnFinished = true;
  }

  /** Takes one step, and says whether there was any to take. */
  boolean resolve() {
    List<Move> moves = listMoves();
    boolean canProgress = !moves.isEmpty() && moves.getFirst().isProgress();
    long arrival = simulation.wire.nextArrivalNanos();
    boolean isInFlight = arrival != Long.MAX_VALUE;
    boolean arrivesFirst =
        simulation.mode == Simulation.Mode.TIMED
            ? moves.stream().allMatch(move -> arrival <= move.nanos())
            : !canProgress;
    if (isInFlight && arrivesFirst) {
      simulation.wire.deliverNext();
    } else if (isInFlight || canProgress) {
      make(moves);
    } else if ((anyFinished || moves.isEmpty()) && examineWaits()) {
      return true;
    } else if (moves.isEmpty()) {
      reportDeadlock();
      return false;
    } else if (fruitlessPolls >= simulation.setup.pollBudget) {
      simulation.fail(Waits.polling(simulation, blockedRanks()));
    } else {
      make(moves);
    }
    return true;
  }

  private List<Move> listMoves() {
    deciding.removeIf(rank -> !rank.mayHaveMoves());
    List<Move> moves = new ArrayList<>();
    deciding.forEach(rank -> rank.listMoves(moves));
    moves.sort(Move.PLAIN_ORDER);
    return moves;
  }

  private void make(List<Move> moves) {
    int firstMiss = (int) moves.stream().takeWhile(Move::isProgress).count();
    if (firstMiss > 0 && firstMiss < moves.size() && ++missesPassedOver > PATIENCE) {
      moves.addFirst(moves.remove(firstMiss));
    }
    if (simulation.mode == Simulation.Mode.CHECKED) {
      simulation.ranks.forEach(rank -> rank.transport.listOptionalMoves(moves));
      simulation.meetings.listOptionalMoves(moves);
    }
    int index = simulation.choices.pick(moves);
    if (index == Choices.ABANDON) {
      simulation.abandon();
      return;
    }
    Move move = moves.get(index);
    if (index > 0) {
      simulation.log.departure(move.story());
    }
    fruitlessPolls = move.isMiss() ? fruitlessPolls + 1 : 0;
    missesPassedOver = move.isMiss() ? 0 : missesPassedOver;
    if (!move.isOptional()) {
      simulation.ranks.get(move.key().rank()).turns++;
    }
    move.action().run();
  }

  /** Lets blocked ranks discover that they wait for finished ones, and says whether any had not. */
  private boolean examineWaits() {
    boolean any = false;
    for (Rank rank : mayWaitOnFinished ? blockedRanks() : List.<Rank>of()) {
      any |= !rank.isPolling() && simulation.scheduler.examine(rank);
    }
    mayWaitOnFinished = false;
    return any;
  }

  private void reportDeadlock() {
    List<Rank> blocked = blockedRanks();
    if (!blocked.isEmpty()) {
      simulation.fail(Waits.deadlock(simulation, blocked));
    }
  }

  private List<Rank> blockedRanks() {
    return simulation.ranks.stream().filter(rank -> rank.state == State.BLOCKED).toList();
  }
}
