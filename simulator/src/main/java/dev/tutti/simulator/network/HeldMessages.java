package dev.tutti.simulator.network;

import static dev.tutti.PointToPoint.ANY_TAG;

import dev.tutti.engine.matching.QueueTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The program's messages that have reached a rank, and that its engine has not been shown. */
final class HeldMessages {
  /** What one rank has sent here. */
  private static final class Sender {
    final int rank;

    /** The end of the chain of its held messages. */
    @Nullable Envelope newest;

    /** How many of its messages have been let through, so that the plain schedule can be fair. */
    long released;

    Sender(int rank) {
      this.rank = rank;
    }
  }

  private final QueueTable<Envelope> table = new QueueTable<>();
  private final TreeMap<Integer, Sender> senders = new TreeMap<>();
  private @Nullable Sender latestSender;

  private int count;

  boolean isEmpty() {
    return count == 0;
  }

  void add(Envelope message) {
    count++;
    table.add(message.context, message.source, message.tag, message.byTag);
    table.add(message.context, message.source, ANY_TAG, message.bySource);
    Sender sender = sender(message.source);
    message.previousHeld = sender.newest;
    if (sender.newest != null) {
      sender.newest.nextHeld = message;
    }
    sender.newest = message;
  }

  void remove(Envelope message) {
    count--;
    table.remove(message.byTag);
    table.remove(message.bySource);
    Sender sender = sender(message.source);
    sender.released++;
    if (message.previousHeld != null) {
      message.previousHeld.nextHeld = message.nextHeld;
    }
    if (message.nextHeld == null) {
      sender.newest = message.previousHeld;
    } else {
      message.nextHeld.previousHeld = message.previousHeld;
    }
    message.previousHeld = null;
    message.nextHeld = null;
  }

  /** A sender's oldest message with the tag, which may be the wildcard. */
  @Nullable Envelope first(long context, int source, long tag) {
    return table.first(context, source, tag);
  }

  /** The senders of held messages: those served least first, then by rank. */
  List<Integer> sources() {
    return senders.values().stream()
        .filter(sender -> sender.newest != null)
        .sorted(Comparator.comparingLong(sender -> sender.released))
        .map(sender -> sender.rank)
        .toList();
  }

  /** By sender, and oldest first. */
  List<Envelope> all() {
    List<Envelope> all = new ArrayList<>();
    for (Sender sender : senders.reversed().values()) {
      for (Envelope message = sender.newest; message != null; message = message.previousHeld) {
        all.add(message);
      }
    }
    return all.reversed();
  }

  private Sender sender(int rank) {
    if (latestSender == null || latestSender.rank != rank) {
      latestSender = senders.computeIfAbsent(rank, Sender::new);
    }
    return latestSender;
  }
}
