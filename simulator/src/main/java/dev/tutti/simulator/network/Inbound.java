package dev.tutti.simulator.network;

import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Choices.Choice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The packets that have reached one rank, which takes them in when it next polls. */
final class Inbound {
  private static final int MOST_LOOKED_AT = 8;

  /** A packet, and the virtual time at which it arrives. */
  record InFlight(int source, int destination, Packet packet, long arrivalNanos) {}

  private final ArrayDeque<InFlight> packets = new ArrayDeque<>(4);

  void add(InFlight packet) {
    packets.add(packet);
  }

  @Nullable InFlight oldest() {
    return packets.peek();
  }

  boolean isEmpty() {
    return packets.isEmpty();
  }

  /**
   * Takes the oldest packet of one of the senders near the front. The program's own messages keep
   * the order in which they were matched.
   */
  @SuppressWarnings("ReferenceEquality")
  InFlight take(Choices choices) {
    if (packets.size() == 1 || choices == Choices.PLAIN) {
      return packets.remove();
    }
    List<InFlight> candidates = new ArrayList<>(MOST_LOOKED_AT);
    Set<Integer> streams = new HashSet<>();
    int looked = 0;
    for (InFlight each : packets) {
      if (streams.add(
          each.packet instanceof Envelope envelope && envelope.isUsers() ? -1 : each.source)) {
        candidates.add(each);
      }
      if (++looked == MOST_LOOKED_AT) {
        break;
      }
    }
    InFlight chosen = candidates.get(choices.among(Choice.NEXT_SENDER, candidates.size()));
    packets.removeFirstOccurrence(chosen);
    return chosen;
  }
}
