package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.TransportInfo;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.Transport;
import dev.tutti.simulator.Choices.Choice;
import dev.tutti.simulator.Inbound.InFlight;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** A rank's end of the simulated network, and its virtual clock. */
final class SimulatedTransport implements Transport {
  static final String NAME = "sim";

  private static final int MOST_INLINE_BYTES = 64 << 10;
  private static final int FRAGMENT_BYTES = 64 << 10;
  private static final long LATENCY_NANOS = 1_000;
  private static final long BYTES_PER_NANO = 10;

  // Reading the clock and polling take time, so that a loop with a deadline ends.
  private static final long CLOCK_READ_NANOS = 1_000;
  private static final long FRUITLESS_POLL_NANOS = 10_000;

  private final Simulation simulation;
  private final Rank self;
  private final Map<Long, Outgoing> offers = new HashMap<>(2);
  private long nextTransfer;

  SimulatedTransport(Simulation simulation, Rank self) {
    this.simulation = simulation;
    this.self = self;
  }

  @Override
  public int rank() {
    return self.number;
  }

  @Override
  public int size() {
    return simulation.size;
  }

  @Override
  public TransportInfo info() {
    return Transport.builtIn(NAME);
  }

  @Override
  public String hostName() {
    return "simulated-host";
  }

  @Override
  public long nanoTime() {
    self.clockNanos += CLOCK_READ_NANOS;
    return self.clockNanos;
  }

  @Override
  public boolean carriesInline(Outgoing message) {
    simulation.unwindIfFailed();
    return message.byteSize() <= MOST_INLINE_BYTES && simulation.choices.whether(Choice.BUFFER);
  }

  @Override
  public void send(Outgoing message) {
    MemorySegment payload = MemorySegment.ofArray(new byte[(int) message.byteSize()]);
    message.read(0, payload, 0, payload.byteSize());
    transmit(
        message.destination(),
        new Packet.Whole(message.context(), message.tag(), message.type(), payload),
        payload.byteSize());
    message.done();
  }

  @Override
  public void offer(Outgoing message) {
    transmit(message.destination(), new Packet.Offer(message), 0);
  }

  @Override
  public void fetch(int source, long transfer, Payload target) {
    Outgoing message = requireNonNull(offers.remove(transfer));
    MemorySegment buffer =
        MemorySegment.ofArray(new byte[(int) Math.min(target.byteSize(), FRAGMENT_BYTES)]);
    transmit(source, new Packet.Fetch(message, target, 0, buffer), 0);
  }

  @Override
  public boolean poll(Inbox inbox) {
    simulation.unwindIfFailed();
    if (simulation.scheduler.othersCanRun() && simulation.choices.whether(Choice.GIVE_WAY)) {
      simulation.scheduler.giveWay(self);
    }
    // The engine looks at everything after a poll, so whatever came before is no longer news.
    self.hasNews = false;
    boolean delivered = self.inbound.senders() > 0;
    while (self.inbound.senders() > 0) {
      InFlight next =
          self.inbound.take(simulation.choices.among(Choice.NEXT_SENDER, self.inbound.senders()));
      self.clockNanos = Math.max(self.clockNanos, next.arrivalNanos());
      deliver(next.source(), next.packet(), inbox);
    }
    return delivered;
  }

  @Override
  public boolean idle(long attempt) {
    return simulation.scheduler.block(self);
  }

  @Override
  public void relax() {
    self.clockNanos += FRUITLESS_POLL_NANOS;
    simulation.scheduler.giveWay(self);
  }

  @Override
  public void finish(int session, Inbox inbox) {
    self.finishedSession = session;
    simulation.scheduler.finished();
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return simulation.ranks.get(peer).hasFinished(session) && !self.inbound.hasPacketsFrom(peer);
  }

  @Override
  public RuntimeException abort(Failure failure) {
    if (!(failure.cause().orElse(null) instanceof Unwind)) {
      simulation.fail(self, failure);
    }
    throw new Unwind();
  }

  private void deliver(int source, Packet packet, Inbox inbox) {
    switch (packet) {
      case Packet.Whole(long context, long tag, var type, MemorySegment payload) ->
          inbox.received(source, context, tag, type, payload, 0, (int) payload.byteSize());
      case Packet.Offer(Outgoing message) -> {
        long transfer = nextTransfer++;
        offers.put(transfer, message);
        inbox.offered(
            source, message.context(), message.tag(), message.type(), message.byteSize(), transfer);
      }
      case Packet.Fetch request -> serve(source, request);
      case Packet.Fragment(Packet.Fetch request, long bytes) -> store(source, request, bytes);
    }
  }

  private void serve(int destination, Packet.Fetch request) {
    long left = request.target().byteSize() - request.offset();
    long bytes = Math.min(left, request.buffer().byteSize());
    request.message().read(request.offset(), request.buffer(), 0, bytes);
    transmit(destination, new Packet.Fragment(request, bytes), bytes);
    if (bytes == left) {
      request.message().done();
    }
  }

  private void store(int source, Packet.Fetch request, long bytes) {
    Payload target = request.target();
    target.write(request.offset(), request.buffer(), 0, bytes);
    long end = request.offset() + bytes;
    if (end == target.byteSize()) {
      target.done();
    } else {
      transmit(source, new Packet.Fetch(request.message(), target, end, request.buffer()), 0);
    }
  }

  private void transmit(int destination, Packet packet, long bytes) {
    simulation.unwindIfFailed();
    Rank receiver = simulation.ranks.get(destination);
    long arrival = self.clockNanos + LATENCY_NANOS + bytes / BYTES_PER_NANO;
    receiver.inbound.add(new InFlight(self.number, packet, arrival));
    simulation.scheduler.wake(receiver);
  }
}
