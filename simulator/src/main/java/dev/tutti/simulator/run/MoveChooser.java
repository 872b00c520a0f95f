package dev.tutti.simulator.run;

import dev.tutti.simulator.check.CollectiveMatcher;
import dev.tutti.simulator.check.WaitReport;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.network.PacketRouter;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.Activity;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RankThread.State;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.util.List;

/** Decides how a run goes on when no rank can run, or finds that it cannot. */
final class MoveChooser {
  // A poll gets its turn at the latest after so many other moves.
  private static final int PATIENCE = 1000;

  private final RunContext run;
  private final Activity activity;
  private final Outcome outcome;
  private final Scheduler scheduler;
  private final PacketRouter router;
  private final CollectiveMatcher collectives;
  private final List<Rank> ranks;
  private final WaitReport waits;
  private final OpenMoves moves;
  private int missesPassedOver;

  MoveChooser(
      RunContext run,
      Scheduler scheduler,
      PacketRouter router,
      CollectiveMatcher collectives,
      List<Rank> ranks) {
    this.run = run;
    this.activity = run.activity();
    this.outcome = run.outcome();
    this.scheduler = scheduler;
    this.router = router;
    this.collectives = collectives;
    this.ranks = ranks;
    moves = new OpenMoves(ranks, activity, run.mode() == Mode.TIMED);
    waits =
        new WaitReport(scheduler.ranks, collectives, rank -> ranks.get(rank).engine.isInSession());
  }

  /** Takes one step, and says whether there was any to take. */
  boolean resolve() {
    moves.refresh();
    long arrival = router.nextArrivalNanos();
    boolean isInFlight = arrival != Long.MAX_VALUE;
    boolean arrivesFirst =
        run.mode() == Mode.TIMED
            ? moves.isEmpty() || arrival <= moves.first().nanos()
            : !moves.canProgress();
    if (isInFlight && arrivesFirst) {
      router.deliverNext();
    } else if (isInFlight || moves.canProgress()) {
      choose();
    } else if ((activity.anyFinished || moves.isEmpty()) && examineWaits()) {
      return true;
    } else if ((moves.isEmpty() || activity.fruitlessPolls >= run.setup().pollBudget)
        && otherThreadsCall()) {
      activity.fruitlessPolls = 0;
    } else if (moves.isEmpty()) {
      reportDeadlock();
      return false;
    } else if (activity.fruitlessPolls >= run.setup().pollBudget) {
      outcome.fail(waits.polling(run.setup().pollBudget, blockedRanks()));
    } else {
      choose();
    }
    return true;
  }

  private void choose() {
    boolean isMissDue = moves.canProgress() && moves.canMiss() && ++missesPassedOver > PATIENCE;
    if (run.mode() == Mode.TIMED) {
      make(moves.first());
    } else if (run.mode() == Mode.PLAIN && run.choices().equals(Choices.PLAIN)) {
      make(isMissDue ? moves.firstMiss() : moves.first());
    } else {
      chooseAmongAll(isMissDue);
    }
  }

  private void chooseAmongAll(boolean isMissDue) {
    List<Move> all = moves.toList();
    if (isMissDue) {
      all.addFirst(all.remove(all.indexOf(moves.firstMiss())));
    }
    if (run.mode() == Mode.CHECKED) {
      ranks.forEach(rank -> rank.transport.listOptionalMoves(all));
      collectives.listOptionalMoves(all);
    }
    int index = run.choices().pick(all);
    if (index == Choices.ABANDON) {
      outcome.abandon();
      return;
    }
    if (index > 0) {
      run.log().departure(all.get(index).story());
    }
    make(all.get(index));
  }

  private void make(Move move) {
    activity.fruitlessPolls = move.isMiss() ? activity.fruitlessPolls + 1 : 0;
    missesPassedOver = move.isMiss() ? 0 : missesPassedOver;
    if (!move.isOptional()) {
      RankThread rank = scheduler.ranks.get(move.key().rank());
      rank.turns++;
      activity.changed(rank);
    }
    move.action().run();
  }

  /** Lets blocked ranks discover that they wait for finished ones, and says whether any had not. */
  private boolean examineWaits() {
    boolean any = false;
    for (RankThread rank : activity.mayWaitOnFinished ? blockedRanks() : List.<RankThread>of()) {
      any |= !rank.isPolling && scheduler.examine(rank);
    }
    activity.mayWaitOnFinished = false;
    return any;
  }

  private boolean otherThreadsCall() {
    List<RankThread> threaded =
        blockedRanks().stream()
            .filter(rank -> ranks.get(rank.number).engine.guard().threads.mayBeSeveral())
            .toList();
    return !threaded.isEmpty() && scheduler.awaitOtherThreads(threaded);
  }

  private void reportDeadlock() {
    List<RankThread> blocked = blockedRanks();
    if (!blocked.isEmpty()) {
      outcome.fail(waits.deadlock(blocked));
    }
  }

  private List<RankThread> blockedRanks() {
    return scheduler.ranks.stream().filter(rank -> rank.state == State.BLOCKED).toList();
  }
}
