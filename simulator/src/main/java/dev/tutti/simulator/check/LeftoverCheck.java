package dev.tutti.simulator.check;

import dev.tutti.engine.spi.Group;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.network.Node;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what a rank leaves behind when it finishes: requests, communicators and messages. */
public final class LeftoverCheck {
  private record Opened(Group group, String sourceLine) {}

  private final Outcome outcome;
  private final int rank;
  private final List<Opened> open = new ArrayList<>(2);

  public LeftoverCheck(Outcome outcome, int rank) {
    this.outcome = outcome;
    this.rank = rank;
  }

  /** A message that was still on its way when the run ended. */
  public static Optional<Problem> unreceivedMessage(List<Node> nodes) {
    return nodes.stream()
        .flatMap(node -> node.matcher().unreceived().stream())
        .findFirst()
        .map(message ->
            Problem.found(
                Kind.MESSAGE_NEVER_RECEIVED,
                message + " was never received",
                new Site(message.source, message.sourceLine)));
  }

  public void opened(Group group, String sourceLine) {
    open.add(new Opened(group, sourceLine));
  }

  /**
   * Judges the rank when its last communicator of all ranks closes. If an exception is on its way
   * through that close, it is the real problem, so this one waits until the rank has ended.
   */
  public void closed(Group group, PendingBufferCheck pendingBuffers) {
    open.removeIf(each -> each.group.id() == group.id());
    if (!group.isWorld() || open.stream().anyMatch(each -> each.group.isWorld())) {
      return;
    }
    for (PendingBufferCheck.Pending pending : pendingBuffers.open()) {
      String text = "rank %d finished without having awaited %s".formatted(rank, pending.text);
      outcome.suspect(Problem.found(Kind.REQUEST_NEVER_COMPLETED, text, pending.site));
    }
    for (Opened each : open) {
      String text =
          "rank %d finished without having closed a communicator of %d ranks"
              .formatted(rank, each.group.size());
      outcome.suspect(
          Problem.found(Kind.COMMUNICATOR_NOT_CLOSED, text, new Site(rank, each.sourceLine)));
    }
    open.clear();
  }
}
