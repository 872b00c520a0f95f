package dev.tutti.simulator;

import dev.tutti.simulator.Inbound.InFlight;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Carries packets, and gives them their virtual times. Most reach their destination at once. Those
 * on a held link, and all in a timed run, wait here for a standstill, and then go in order of time.
 */
final class Wire {
  private record Waiting(InFlight packet, long order) {}

  private final Simulation simulation;
  private final Network network;
  private final PriorityQueue<Waiting> waiting =
      new PriorityQueue<>(
          Comparator.comparingLong((Waiting each) -> each.packet.arrivalNanos())
              .thenComparingLong(Waiting::order));
  private long sent;

  Wire(Simulation simulation) {
    this.simulation = simulation;
    this.network = simulation.setup.network;
  }

  /**
   * Sends a packet.
   *
   * @param continues whether it is a later part of a transfer, whose latency and overhead are paid
   */
  void transmit(Rank sender, int destination, Packet packet, long bytes, boolean continues) {
    Network.Link link = network.between(sender.number, destination);
    if (!continues) {
      sender.work(link.overhead().toNanos());
    }
    long departure = Math.max(sender.clockNanos, sender.linkFreeNanos);
    sender.linkFreeNanos = departure + Math.round((double) bytes * 1e9 / link.bytesPerSecond());
    long heldUntil = simulation.setup.faults.heldUntilNanos(sender.number, destination);
    long arrival =
        Math.max(heldUntil, sender.linkFreeNanos + (continues ? 0 : link.latency().toNanos()));
    InFlight inFlight = new InFlight(sender.number, destination, packet, arrival);
    simulation.standstill.progressed();
    if (simulation.mode == Simulation.Mode.TIMED || heldUntil > 0) {
      waiting.add(new Waiting(inFlight, sent++));
      simulation.ranks.get(destination).packetsOnWire++;
    } else {
      arrive(inFlight);
    }
  }

  /** When the next waiting packet arrives, or {@link Long#MAX_VALUE} if none waits. */
  long nextArrivalNanos() {
    Waiting next = waiting.peek();
    return next == null ? Long.MAX_VALUE : next.packet.arrivalNanos();
  }

  void deliverNext() {
    InFlight packet = waiting.remove().packet;
    simulation.ranks.get(packet.destination()).packetsOnWire--;
    arrive(packet);
  }

  /** Charges a rank for taking a packet in. */
  void receive(Rank receiver, InFlight packet, boolean continues) {
    receiver.clockNanos = Math.max(receiver.clockNanos, packet.arrivalNanos());
    if (!continues) {
      receiver.work(network.between(packet.source(), receiver.number).overhead().toNanos());
    }
  }

  private void arrive(InFlight packet) {
    Rank receiver = simulation.ranks.get(packet.destination());
    if (packet.packet() instanceof Envelope envelope && envelope.isUsers()) {
      envelope.arrivalNanos = packet.arrivalNanos();
      receiver.matcher().hold(envelope);
    } else {
      receiver.accept(packet);
    }
  }
}
