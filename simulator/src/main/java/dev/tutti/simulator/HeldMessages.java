package dev.tutti.simulator;

import static dev.tutti.PointToPoint.ANY_TAG;

import dev.tutti.engine.matching.QueueTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The program's messages that have reached a rank, and that its engine has not been shown. */
final class HeldMessages {
  /** What one rank has sent here. */
  private static final class Sender {
    final int rank;
    final LinkedHashSet<Envelope> held = new LinkedHashSet<>();

    /** How many of its messages have been let through, so that the plain schedule can be fair. */
    long released;

    Sender(int rank) {
      this.rank = rank;
    }
  }

  private final QueueTable<Envelope> table = new QueueTable<>();
  private final TreeMap<Integer, Sender> senders = new TreeMap<>();

  void add(Envelope message) {
    table.add(message.context, message.source, message.tag, message.byTag);
    table.add(message.context, message.source, ANY_TAG, message.bySource);
    senders.computeIfAbsent(message.source, Sender::new).held.add(message);
  }

  void remove(Envelope message) {
    table.remove(message.byTag);
    table.remove(message.bySource);
    Sender sender = senders.get(message.source);
    if (sender != null) {
      sender.held.remove(message);
      sender.released++;
    }
  }

  /** A sender's oldest message with the tag, which may be the wildcard. */
  @Nullable Envelope first(long context, int source, long tag) {
    return table.first(context, source, tag);
  }

  /** The senders of held messages: those served least first, then by rank. */
  List<Integer> sources() {
    return senders.values().stream()
        .filter(sender -> !sender.held.isEmpty())
        .sorted(Comparator.comparingLong(sender -> sender.released))
        .map(sender -> sender.rank)
        .toList();
  }

  /** A sender's messages, oldest first. */
  Iterable<Envelope> from(int source) {
    Sender sender = senders.get(source);
    return sender == null ? List.of() : sender.held;
  }

  List<Envelope> all() {
    List<Envelope> all = new ArrayList<>();
    senders.values().forEach(sender -> all.addAll(sender.held));
    return all;
  }
}
