package dev.tutti.simulator;

import dev.tutti.engine.spi.Group;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what a rank leaves behind when it finishes: requests, communicators and messages. */
final class Leftovers {
  private record Opened(Group group, String sourceLine) {}

  private final Rank rank;
  private final List<Opened> open = new ArrayList<>(2);

  Leftovers(Rank rank) {
    this.rank = rank;
  }

  /** A message that was still on its way when the run ended. */
  static Optional<Problem> unreceivedMessage(Simulation simulation) {
    return simulation.ranks.stream()
        .flatMap(rank -> rank.matcher().unreceived().stream())
        .findFirst()
        .map(message ->
            Problem.found(
                Kind.MESSAGE_NEVER_RECEIVED,
                message + " was never received",
                new Site(message.source, message.sourceLine)));
  }

  void opened(Group group, String sourceLine) {
    open.add(new Opened(group, sourceLine));
  }

  /**
   * Judges the rank when its last communicator of all ranks closes. If an exception is on its way
   * through that close, it is the real problem, so this one waits until the rank has ended.
   */
  void closed(Group group, Loans loans) {
    open.removeIf(each -> each.group.id() == group.id());
    if (!group.isWorld() || open.stream().anyMatch(each -> each.group.isWorld())) {
      return;
    }
    for (Loans.Loan loan : loans.open()) {
      String text =
          "rank %d finished without having awaited %s".formatted(rank.number, loan.text());
      rank.simulation.suspect(Problem.found(Kind.REQUEST_NEVER_COMPLETED, text, loan.site()));
    }
    for (Opened each : open) {
      String text =
          "rank %d finished without having closed a communicator of %d ranks"
              .formatted(rank.number, each.group.size());
      rank.simulation.suspect(
          Problem.found(
              Kind.COMMUNICATOR_NOT_CLOSED, text, new Site(rank.number, each.sourceLine)));
    }
    open.clear();
  }
}
