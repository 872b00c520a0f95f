package dev.tutti.index;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Lists the steps that carry items from one side of a map to the other: one message per peer, and
 * none to the rank itself. Runs are sent from where they lie, and received where they belong.
 *
 * <p>Every message is posted before anything waits. So calls that are pending together match in the
 * order of their starts, and can share a tag.
 */
final class ItemTransfer {
  private final int rank;
  private final Side senders;
  private final Side receivers;
  private final long tag;
  private final Selection ownSource;
  private final Selection ownTarget;

  // In items, for other ranks only.
  private final long packedCount;
  private final long unpackedCount;
  private final long receivedCount;

  ItemTransfer(int rank, Side senders, Side receivers, long tag) {
    this.rank = rank;
    this.senders = senders;
    this.receivers = receivers;
    this.tag = tag;
    ownSource = senders.selectionFor(rank);
    ownTarget = receivers.selectionFor(rank);
    packedCount = countOutsideRuns(senders);
    unpackedCount = countOutsideRuns(receivers);
    receivedCount = receivers.count() - ownTarget.count();
  }

  /**
   * Overwrites the selected items or, given an op, combines with them in rank order. Halves may be
   * combined with floats, and become floats once they have arrived.
   */
  void plan(Steps steps, Span from, Span to, int width, @Nullable Op op) {
    long arriving = (op == null ? unpackedCount : receivedCount) * width;
    Span inbox = arriving == 0 ? to : steps.scratch(to.memory().space(), from.type(), arriving);
    receive(steps, inbox, to, width, op == null);
    send(steps, from, width);
    if (op == null) {
      moveOwn(steps, from, to, width, null);
    }
    steps.fence();
    if (inbox.type() != to.type()) {
      Span halves = inbox;
      inbox = scratch(steps, to, arriving);
      steps.copy(halves, 0, inbox, 0, arriving);
    }
    long used = 0;
    for (int i = 0; i < receivers.size(); i++) {
      Selection items = receivers.link(i).selection();
      if (receivers.link(i).peer() == rank) {
        if (op != null) {
          moveOwn(steps, from, to, width, op);
        }
      } else if (op != null || !items.isRun()) {
        items.write(steps, op, inbox, used, to, width);
        used += items.count() * width;
      }
    }
  }

  /** Room for elements in the memory space of a span, which itself stands in for no room. */
  static Span scratch(Steps steps, Span near, long length) {
    return length == 0 ? near : steps.scratch(near.memory().space(), near.type(), length);
  }

  private void receive(Steps steps, Span inbox, Span to, int width, boolean overwrite) {
    long used = 0;
    for (int i = 0; i < receivers.size(); i++) {
      int peer = receivers.link(i).peer();
      Selection items = receivers.link(i).selection();
      long length = items.count() * width;
      if (peer == rank) {
        continue;
      }
      if (overwrite && items.isRun()) {
        steps.receive(to, items.first() * width, length, peer, tag);
      } else {
        steps.receive(inbox, used, length, peer, tag);
        used += length;
      }
    }
  }

  private void send(Steps steps, Span from, int width) {
    Span outbox = scratch(steps, from, packedCount * width);
    long used = 0;
    for (int i = 0; i < senders.size(); i++) {
      int peer = senders.link(i).peer();
      Selection items = senders.link(i).selection();
      long length = items.count() * width;
      if (peer == rank) {
        continue;
      }
      if (items.isRun()) {
        steps.send(from, items.first() * width, length, peer, tag);
      } else {
        items.read(steps, from, outbox, used, width);
        steps.send(outbox, used, length, peer, tag);
        used += length;
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Spaces are told apart by identity.
  private void moveOwn(Steps steps, Span from, Span to, int width, @Nullable Op op) {
    long length = ownSource.count() * width;
    if (length == 0) {
      return;
    }
    boolean oneSpace = from.memory().space() == to.memory().space();
    if (op == null && ownTarget.isRun() && (oneSpace || ownSource.isRun())) {
      ownSource.read(steps, from, to, ownTarget.first() * width, width);
      return;
    }
    Span packed = from;
    long index = ownSource.first() * width;
    if (!ownSource.isRun()) {
      packed = scratch(steps, from, length);
      index = 0;
      ownSource.read(steps, from, packed, 0, width);
    }
    if (!oneSpace || from.type() != to.type()) {
      Span near = scratch(steps, to, length);
      steps.copy(packed, index, near, 0, length);
      packed = near;
      index = 0;
    }
    ownTarget.write(steps, op, packed, index, to, width);
  }

  private long countOutsideRuns(Side side) {
    long count = 0;
    for (int i = 0; i < side.size(); i++) {
      Side.Link link = side.link(i);
      count += link.peer() == rank || link.selection().isRun() ? 0 : link.selection().count();
    }
    return count;
  }
}
