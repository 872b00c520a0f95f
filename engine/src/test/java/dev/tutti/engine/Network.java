package dev.tutti.engine;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.TransportInfo;
import dev.tutti.engine.adapter.TransportAdapter;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.engine.spi.Transport;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Ranks that one thread drives through asynchronous calls, over a transport that counts. */
final class Network {
  final List<Port> ports;
  final List<Communicator> ranks;
  final List<Outgoing> offers = new ArrayList<>();

  final List<Crossing> crossings = new ArrayList<>();
  private final int[] hosts;
  private final boolean isCrowded;

  /** A message of the program or a collective from one host to another. */
  record Crossing(int from, int to, long bytes) {}

  Network(int size, Map<String, String> settings) {
    this(size, settings, /* isCrowded= */ false);
  }

  Network(int size, Map<String, String> settings, boolean isCrowded) {
    this(new int[size], settings, isCrowded);
  }

  /** Ranks with the same number here share a host. */
  Network(int[] hosts, Map<String, String> settings, boolean isCrowded) {
    int size = hosts.length;
    this.hosts = hosts;
    this.isCrowded = isCrowded;
    ports = IntStream.range(0, size).mapToObj(rank -> new Port(rank, size)).toList();
    ranks =
        ports.stream()
            .map(port ->
                Arrays.stream(hosts).distinct().count() == 1
                    ? new Engine(port, EngineSettings.of(settings)).openSession().world()
                    : openOnHosts(port, settings))
            .toList();
  }

  private Communicator openOnHosts(Port port, Map<String, String> settings) {
    Connection plain = TransportAdapter.connect(port);
    Host host =
        new Host() {
          @Override
          public Optional<Placement> placement() {
            return Optional.of(new Placement(hosts.length, rank -> hosts[rank]));
          }
        };
    Connection placed =
        new Connection(plain.membership(), plain.links(), host, plain.idleStrategy(), null);
    return new RankEngine(placed, Tuning.of(settings), List.of(), null).openSession().world();
  }

  /**
   * Starts an operation on every rank, and tests them in turn until all are complete. A message
   * takes one turn.
   *
   * @return the number of turns
   */
  int complete(Function<Communicator, Request> start) {
    List<Request> requests = ranks.stream().map(start).toList();
    for (int turn = 1; turn < 100_000; turn++) {
      deliver();
      if (requests.stream().filter(Request::test).toList().size() == requests.size()) {
        return turn;
      }
    }
    throw new AssertionError("the ranks never complete " + requests);
  }

  /** Lets all that is in flight arrive. */
  void deliver() {
    for (Port port : ports) {
      port.arrived.addAll(port.arriving);
      port.arriving.clear();
    }
  }

  final class Port implements Transport {
    long messagesSent;
    long messagesReceived;
    long bytesSent;
    long bytesSentAhead;
    Function<Call, Optional<BooleanSupplier>> takeover = _ -> Optional.empty();
    Optional<SharedMemory> sharedMemory = Optional.empty();
    long nanos;
    BooleanSupplier isMovingInPlace = () -> false;
    boolean completesFetches = true;
    int finishedSession;
    final List<String> sessions = new ArrayList<>();

    /** How many turns the rank may still wait for in blocking calls. */
    int patience;

    final List<Long> attempts = new ArrayList<>();

    /** Hears the name of each method that could fail in a real transport. */
    Consumer<String> onCall = _ -> {};

    private final int rank;
    private final int size;
    private final ArrayDeque<Consumer<Inbox>> arriving = new ArrayDeque<>();
    private final ArrayDeque<Consumer<Inbox>> arrived = new ArrayDeque<>();

    Port(int rank, int size) {
      this.rank = rank;
      this.size = size;
    }

    @Override
    public int rank() {
      return rank;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public TransportInfo info() {
      return Transport.builtIn("counting");
    }

    @Override
    public Optional<SharedMemory> sharedMemory() {
      return sharedMemory;
    }

    @Override
    public boolean carriesInline(Outgoing message) {
      return message.byteSize() <= 1024;
    }

    @Override
    public void send(Outgoing message) {
      onCall.accept("send");
      long context = message.context();
      long tag = message.tag();
      var type = message.type();
      MemorySegment bytes = read(message);
      bytesSentAhead += bytes.byteSize();
      transmit(
          message,
          inbox -> inbox.received(rank, context, tag, type, bytes, 0, (int) bytes.byteSize()));
      message.done();
    }

    @Override
    public void offer(Outgoing message) {
      int transfer = offers.size();
      offers.add(message);
      transmit(
          message,
          inbox ->
              inbox.offered(
                  rank,
                  message.context(),
                  message.tag(),
                  message.type(),
                  message.byteSize(),
                  transfer));
    }

    @Override
    public void fetch(int source, long transfer, Payload target) {
      if (!completesFetches) {
        return;
      }
      Outgoing message = offers.get((int) transfer);
      target.write(0, read(message), 0, target.byteSize());
      target.done();
      ports.get(source).arriving.add(_ -> message.done());
    }

    @Override
    public boolean isMovingInPlace(Payload payload) {
      return isMovingInPlace.getAsBoolean();
    }

    @Override
    public boolean poll(Inbox inbox) {
      onCall.accept("poll");
      boolean any = !arrived.isEmpty();
      while (!arrived.isEmpty()) {
        arrived.remove().accept(inbox);
      }
      return any;
    }

    @Override
    public boolean idle(long attempt) {
      onCall.accept("idle");
      attempts.add(attempt);
      if (patience-- <= 0) {
        throw new AssertionError("rank " + rank + " would block for ever");
      }
      deliver();
      return true;
    }

    @Override
    public void relax() {
      onCall.accept("relax");
    }

    @Override
    public boolean isCrowded() {
      return isCrowded;
    }

    @Override
    public long nanoTime() {
      return nanos;
    }

    @Override
    public void computed(long time) {
      nanos += time;
    }

    @Override
    public void begin(int session, Group world) {
      onCall.accept("begin");
      sessions.add("begin " + session + " of " + world.size());
    }

    @Override
    public void finish(int session, Inbox inbox) {
      sessions.add("finish " + session);
      finishedSession = session;
    }

    @Override
    public boolean hasFinished(int peer, int session) {
      return ports.get(peer).finishedSession >= session && arriving.isEmpty() && arrived.isEmpty();
    }

    @Override
    public RuntimeException abort(Failure failure) {
      return new IllegalStateException(failure.report());
    }

    @Override
    public Optional<BooleanSupplier> takeOver(Call collective) {
      return takeover.apply(collective);
    }

    private void transmit(Outgoing message, Consumer<Inbox> delivery) {
      messagesSent++;
      bytesSent += message.byteSize();
      Port to = ports.get(message.destination());
      to.messagesReceived++;
      if (hosts[rank] != hosts[to.rank] && message.context() >= 0) {
        crossings.add(new Crossing(hosts[rank], hosts[to.rank], message.byteSize()));
      }
      to.arriving.add(delivery);
    }

    private static MemorySegment read(Outgoing message) {
      MemorySegment bytes = MemorySegment.ofArray(new byte[(int) message.byteSize()]);
      message.read(0, bytes, 0, bytes.byteSize());
      return bytes;
    }
  }
}
