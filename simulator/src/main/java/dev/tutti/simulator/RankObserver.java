package dev.tutti.simulator;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Observer;
import java.util.List;

/** Shows the simulation what one rank is doing. */
record RankObserver(Rank rank) implements Observer {
  @Override
  public void started(Call call) {
    if (call.kind().isCollective()) {
      rank.simulation.meetings.join(rank, call);
    }
  }

  @Override
  public boolean admits(Call collective) {
    return rank.simulation.meetings.admits(collective);
  }

  @Override
  public void waiting(List<? extends Call> calls) {
    rank.waitingOn = calls;
    rank.finishesExamined = -1;
  }
}
