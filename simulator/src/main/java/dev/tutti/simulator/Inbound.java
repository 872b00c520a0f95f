package dev.tutti.simulator;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The packets on their way to one rank, in order per sender. */
final class Inbound {
  /** A packet, and the virtual time at which it arrives. */
  record InFlight(int source, Packet packet, long arrivalNanos) {}

  // Only links that carry something exist.
  private final Map<Integer, ArrayDeque<InFlight>> linkBySource = new HashMap<>(2);
  private final List<ArrayDeque<InFlight>> links = new ArrayList<>(1);

  void add(InFlight packet) {
    ArrayDeque<InFlight> link = linkBySource.get(packet.source());
    if (link == null) {
      link = new ArrayDeque<>(2);
      linkBySource.put(packet.source(), link);
      links.add(link);
    }
    link.add(packet);
  }

  /** The number of senders with packets on the way. */
  int senders() {
    return links.size();
  }

  boolean hasPacketsFrom(int source) {
    return linkBySource.containsKey(source);
  }

  /** Takes the oldest packet of one of the {@link #senders}. */
  InFlight take(int senderIndex) {
    ArrayDeque<InFlight> link = links.get(senderIndex);
    InFlight packet = link.remove();
    if (link.isEmpty()) {
      linkBySource.remove(packet.source());
      links.set(senderIndex, links.getLast());
      links.removeLast();
    }
    return packet;
  }
}
