package dev.tutti.simulator.network;

import dev.tutti.engine.placement.Placement;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.choice.Choices.Choice;
import dev.tutti.simulator.network.Inbound.InFlight;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries packets, and gives them their virtual times. Most reach their destination at once. Those
 * on a held link, and all in a timed run, wait here for a standstill, and then go in order of time.
 */
public final class PacketRouter {
  private record Waiting(InFlight packet, long order) {}

  public final List<Node> nodes;

  // What this run's transport can do, as a real one may or may not.
  final boolean hasFastLane;
  final boolean isCrowded;
  final @Nullable SimulatedHeap heap;
  final Optional<Placement> placement;

  private final RunContext run;
  private final Setup setup;
  private final PriorityQueue<Waiting> waiting =
      new PriorityQueue<>(
          Comparator.comparingLong((Waiting each) -> each.packet.arrivalNanos())
              .thenComparingLong(Waiting::order));
  private long sent;

  public PacketRouter(RunContext run, Scheduler scheduler) {
    this.run = run;
    this.setup = run.setup();
    boolean matchesLate = choose(Choice.LATE_MATCHING, "messages reach asynchronous receives late");
    hasFastLane = choose(Choice.FAST_LANE, "blocking calls take the fast path");
    isCrowded =
        choose(Choice.CROWDED, "collectives take the algorithms for ranks that share cores");
    int ranks = scheduler.ranks.size();
    placement =
        setup.hostOf(ranks - 1) == 0
            ? Optional.empty()
            : Optional.of(new Placement(ranks, setup::hostOf));
    heap =
        choose(Choice.SHARED_MEMORY, "allocated memory is shared")
            ? new SimulatedHeap(ranks, setup.network.withinHost())
            : null;
    nodes =
        scheduler.ranks.stream().map(rank -> new Node(run, scheduler, rank, matchesLate)).toList();
  }

  /** Frees the memory that ranks have left to their peers. */
  public void close() {
    if (heap != null) {
      heap.close();
    }
  }

  /**
   * Sends a packet.
   *
   * @param continues whether it is a later part of a transfer, whose latency and overhead are paid
   */
  void transmit(Node from, int destination, Packet packet, long bytes, boolean continues) {
    RankThread sender = from.rank;
    Network.Link link = between(sender.number, destination);
    if (!continues) {
      sender.work(link.overhead().toNanos());
    }
    long departure = Math.max(sender.clockNanos, from.linkFreeNanos);
    from.linkFreeNanos = departure + Math.round((double) bytes * 1e9 / link.bytesPerSecond());
    long heldUntil = setup.faults.heldUntilNanos(sender.number, destination);
    long arrival =
        Math.max(heldUntil, from.linkFreeNanos + (continues ? 0 : link.latency().toNanos()));
    InFlight inFlight = new InFlight(sender.number, destination, packet, arrival);
    run.activity().fruitlessPolls = 0;
    if (run.mode() == Mode.TIMED || heldUntil > 0) {
      waiting.add(new Waiting(inFlight, sent++));
      nodes.get(destination).packetsOnTheirWay++;
    } else {
      arrive(inFlight);
    }
  }

  /** When the next waiting packet arrives, or {@link Long#MAX_VALUE} if none waits. */
  public long nextArrivalNanos() {
    Waiting next = waiting.peek();
    return next == null ? Long.MAX_VALUE : next.packet.arrivalNanos();
  }

  public void deliverNext() {
    InFlight packet = waiting.remove().packet;
    nodes.get(packet.destination()).packetsOnTheirWay--;
    arrive(packet);
  }

  /** Charges a rank for taking a packet in. */
  void receive(RankThread receiver, InFlight packet, boolean continues) {
    receiver.clockNanos = Math.max(receiver.clockNanos, packet.arrivalNanos());
    if (!continues) {
      receiver.work(between(packet.source(), receiver.number).overhead().toNanos());
    }
  }

  private boolean choose(Choice choice, String story) {
    boolean chosen = run.choices().whether(choice, 0);
    if (chosen) {
      run.log().departure(() -> story);
    }
    return chosen;
  }

  private Network.Link between(int source, int destination) {
    return setup.hostOf(source) == setup.hostOf(destination)
        ? setup.network.withinHost()
        : setup.network.betweenHosts();
  }

  private void arrive(InFlight packet) {
    Node receiver = nodes.get(packet.destination());
    if (packet.packet() instanceof Envelope envelope && envelope.isUsers()) {
      envelope.arrivalNanos = packet.arrivalNanos();
      receiver.matcher().hold(envelope);
    } else {
      receiver.accept(packet);
    }
  }
}
