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
  /** What happens to a packet next, and when. */
  private record Waiting(long nanos, long order, Runnable action) {}

  public final List<Node> nodes;

  // What this run's transport can do, as a real one may or may not.
  final boolean hasFastLane;
  final boolean isCrowded;
  final @Nullable SimulatedHeap heap;
  final Optional<Placement> placement;

  private final RunContext run;
  private final Setup setup;
  private final @Nullable HostLinks hostLinks;
  private final PriorityQueue<Waiting> waiting =
      new PriorityQueue<>(
          Comparator.comparingLong(Waiting::nanos).thenComparingLong(Waiting::order));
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
    double hostRate = setup.network.host().bytesPerSecond();
    hostLinks =
        run.mode() == Mode.TIMED && Double.isFinite(hostRate)
            ? new HostLinks(setup.hostOf(ranks - 1) + 1, hostRate)
            : null;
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
    sender.work(nanos(bytes, link.copyBytesPerSecond()));
    long gone = Math.max(sender.clockNanos, departure + nanos(bytes, link.bytesPerSecond()));
    from.linkFreeNanos = gone;
    sender.work(continues ? 0 : link.gap().toNanos());
    run.activity().fruitlessPolls = 0;
    run.activity().bytesSent += bytes;

    long flight = continues ? 0 : link.latency().toNanos();
    InFlight inFlight = new InFlight(sender.number, destination, packet, gone + flight);
    int fromHost = setup.hostOf(sender.number);
    int toHost = setup.hostOf(destination);
    HostLinks links = hostLinks;
    // Asking for a further fragment is the simulator's way, and no real traffic.
    if (links == null || fromHost == toHost || (continues && bytes == 0)) {
      travel(inFlight, 0);
    } else {
      // Ranks run ahead of one another, so a packet takes its place only when its time has come.
      await(
          destination,
          departure,
          () -> travel(inFlight, links.pass(fromHost, toHost, bytes, departure) + flight));
    }
  }

  private void travel(InFlight packet, long earliestNanos) {
    long heldUntil = setup.faults.heldUntilNanos(packet.source(), packet.destination());
    long arrival = Math.max(packet.arrivalNanos(), Math.max(heldUntil, earliestNanos));
    InFlight late = new InFlight(packet.source(), packet.destination(), packet.packet(), arrival);
    if (run.mode() == Mode.TIMED || heldUntil > 0) {
      await(packet.destination(), arrival, () -> arrive(late));
    } else {
      arrive(late);
    }
  }

  private void await(int destination, long nanos, Runnable action) {
    Node receiver = nodes.get(destination);
    receiver.packetsOnTheirWay++;
    waiting.add(
        new Waiting(
            nanos,
            sent++,
            () -> {
              receiver.packetsOnTheirWay--;
              action.run();
            }));
  }

  /** When the next waiting packet moves on, or {@link Long#MAX_VALUE} if none waits. */
  public long nextArrivalNanos() {
    Waiting next = waiting.peek();
    return next == null ? Long.MAX_VALUE : next.nanos;
  }

  public void deliverNext() {
    waiting.remove().action.run();
  }

  /** Charges a rank for taking a packet in. */
  void receive(RankThread receiver, InFlight packet, boolean continues) {
    receiver.clockNanos = Math.max(receiver.clockNanos, packet.arrivalNanos());
    if (!continues) {
      receiver.work(between(packet.source(), receiver.number).overhead().toNanos());
    }
  }

  /** Charges a rank for copying a payload out of the link from another. */
  void copyOut(RankThread receiver, int source, long bytes) {
    receiver.work(nanos(bytes, between(source, receiver.number).copyBytesPerSecond()));
  }

  /**
   * Whether the ends of a link take time to copy, which they do for different fragments at once.
   */
  boolean hasCopyCost(int source, int destination) {
    return Double.isFinite(between(source, destination).copyBytesPerSecond());
  }

  static long nanos(long bytes, double bytesPerSecond) {
    return Math.round((double) bytes * 1e9 / bytesPerSecond);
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
