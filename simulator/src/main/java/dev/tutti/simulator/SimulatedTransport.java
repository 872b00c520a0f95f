package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.TransportInfo;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.Transport;
import dev.tutti.simulator.Choices.Choice;
import dev.tutti.simulator.Inbound.InFlight;
import dev.tutti.simulator.Simulation.Mode;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rank's end of the simulated network. A payload is read when it is sent if it is buffered or the
 * program cannot tell, and otherwise as late as possible: in fragments, once it is matched.
 */
final class SimulatedTransport implements Transport {
  static final String NAME = "sim";

  private static final int FRAGMENT_BYTES = 64 << 10;
  private static final int MOST_BUFFERED_BYTES = 1 << 30;
  private static final int MOST_TIMED_INLINE_BYTES = 16 << 10;

  private final Simulation simulation;
  private final Rank self;
  private final Map<Long, Envelope> offered = new HashMap<>(2);
  private long nextTransfer;

  // Most offers are fetched while they are being shown, and then need no entry in the map.
  private @Nullable Envelope beingShown;

  private long sent;
  private long stepsBeforeCrash;

  /** In a checked run, the program's sends that wait for their receives. */
  private final IdentityHashMap<Object, Envelope> unbuffered = new IdentityHashMap<>(0);

  SimulatedTransport(Simulation simulation, Rank self) {
    this.simulation = simulation;
    this.self = self;
    stepsBeforeCrash = simulation.setup.faults.stepsBeforeCrash(self.number);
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
    return "simulated-host-" + simulation.setup.network.hostOf(self.number);
  }

  @Override
  public long nanoTime() {
    return self.clockNanos;
  }

  @Override
  public void computed(long nanos) {
    self.work(nanos);
  }

  @Override
  public boolean carriesOwnMessages() {
    return true;
  }

  @Override
  public boolean carriesInline(Outgoing message) {
    simulation.unwindIfFailed();
    if (message.byteSize()
        > (simulation.mode == Mode.TIMED ? MOST_TIMED_INLINE_BYTES : FRAGMENT_BYTES)) {
      return false;
    }
    if ((int) message.context() == Contexts.COLLECTIVE) {
      return !simulation.choices.whether(Choice.INTERNAL_RENDEZVOUS, 0);
    }
    boolean buffers = simulation.choices.whether(Choice.BUFFER, self.number);
    if (buffers) {
      simulation.log.departure(() -> bufferingOf(message));
    }
    return buffers;
  }

  @Override
  public void send(Outgoing message) {
    Envelope envelope = new Envelope(self.number, message, true);
    envelope.readPayload();
    dispatch(envelope);
    envelope.completeSend();
  }

  @Override
  public void offer(Outgoing message) {
    Envelope envelope = new Envelope(self.number, message, false);
    boolean mustFetch =
        simulation.mode == Mode.TIMED
            || envelope.bytes > FRAGMENT_BYTES
            || (message instanceof Call call && call.isAsync());
    if (!mustFetch) {
      envelope.readPayload();
    }
    if (simulation.mode == Mode.CHECKED
        && envelope.isUsers()
        && envelope.bytes <= MOST_BUFFERED_BYTES) {
      unbuffered.put(message, envelope);
    }
    dispatch(envelope);
  }

  @Override
  public void fetch(int source, long transfer, Payload target) {
    Envelope envelope =
        requireNonNull(transfer == nextTransfer ? beingShown : offered.remove(transfer));
    beingShown = null;
    if (envelope.copy == null) {
      MemorySegment buffer =
          MemorySegment.ofArray(new byte[(int) Math.min(target.byteSize(), FRAGMENT_BYTES)]);
      transmit(source, new Packet.Fetch(envelope, target, 0, buffer), 0);
      return;
    }
    if (envelope.send != null) {
      transmit(source, new Packet.Complete(envelope), 0);
    }
    target.write(0, envelope.copy, 0, target.byteSize());
    simulation.log.delivered(envelope, self);
    target.done();
  }

  @Override
  public boolean poll(Inbox inbox) {
    simulation.unwindIfFailed();
    boolean any = !self.inbound.isEmpty();
    while (!self.inbound.isEmpty()) {
      step();
      InFlight next = self.inbound.take(simulation.choices);
      simulation.wire.receive(self, next, continuesTransfer(next.packet()));
      deliver(next.packet(), inbox);
    }
    // A decision or an admission is news too, which the engine must come back to look at.
    boolean hadNews = self.hasNews;
    self.hasNews = false;
    return any || hadNews;
  }

  @Override
  public boolean idle(long attempt) {
    return simulation.scheduler.block(self);
  }

  @Override
  public void finish(int session, Inbox inbox) {
    self.finishedSession = session;
    simulation.scheduler.finished();
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return simulation.ranks.get(peer).hasFinished(session)
        && self.inbound.isEmpty()
        && self.packetsOnWire == 0;
  }

  @Override
  public RuntimeException abort(Failure failure) {
    if (!(failure.cause().orElse(null) instanceof Unwind)) {
      simulation.fail(self, failure);
    }
    throw new Unwind();
  }

  /** Notes that one of the program's sends is over. */
  void completed(Call send) {
    if (!unbuffered.isEmpty()) {
      unbuffered.remove(send);
    }
  }

  /** Offers to buffer the sends that the rank is waiting on. */
  void listOptionalMoves(List<Move> moves) {
    for (Call call : self.waitingOn) {
      Envelope envelope = unbuffered.get(call);
      if (envelope != null) {
        Runnable action =
            () ->
                self.accept(
                    new InFlight(self.number, self.number, new Packet.Complete(envelope), 0));
        moves.add(
            self.move(Move.Kind.BUFFER, envelope.serial, 0, 0, action, () -> bufferingOf(call)));
      }
    }
  }

  private String bufferingOf(Object send) {
    return "rank %d's %s is buffered, and completes before it is received"
        .formatted(self.number, send);
  }

  private void deliver(Packet packet, Inbox inbox) {

    switch (packet) {
      case Packet.Complete(Envelope envelope) -> {
        envelope.readPayload();
        envelope.completeSend();
      }
      case Packet.Fetch request -> serve(request);
      case Packet.Fragment(Packet.Fetch request, long bytes) -> store(request, bytes);
      case Envelope envelope -> show(envelope, inbox);
    }
  }

  private void show(Envelope message, Inbox inbox) {
    if (message.inline) {
      simulation.log.delivered(message, self);
      inbox.received(
          message.source,
          message.context,
          message.tag,
          message.type,
          requireNonNull(message.copy),
          0,
          (int) message.bytes);
    } else {
      beingShown = message;
      inbox.offered(
          message.source, message.context, message.tag, message.type, message.bytes, nextTransfer);
      if (beingShown != null) {
        offered.put(nextTransfer, message);
      }
      nextTransfer++;
    }
  }

  private void serve(Packet.Fetch request) {
    Envelope envelope = request.envelope();
    long left = request.target().byteSize() - request.offset();
    long bytes = Math.min(left, request.buffer().byteSize());
    requireNonNull(envelope.send).read(request.offset(), request.buffer(), 0, bytes);
    transmit(envelope.destination, new Packet.Fragment(request, bytes), bytes);
    if (bytes == left) {
      // The sender's memory is in use until the payload has left.
      self.clockNanos = Math.max(self.clockNanos, self.linkFreeNanos);
      envelope.completeSend();
    }
  }

  private void store(Packet.Fetch request, long bytes) {
    Payload target = request.target();
    target.write(request.offset(), request.buffer(), 0, bytes);
    long end = request.offset() + bytes;
    if (end == target.byteSize()) {
      simulation.log.delivered(request.envelope(), self);
      target.done();
    } else {
      transmit(
          request.envelope().source,
          new Packet.Fetch(request.envelope(), target, end, request.buffer()),
          0);
    }
  }

  private void dispatch(Envelope envelope) {
    envelope.serial = sent++;
    envelope.sentNanos = self.clockNanos;
    envelope.sourceLine = self.observer.latestSourceLine();
    transmit(envelope.destination, envelope, envelope.copy == null ? 0 : envelope.bytes);
  }

  private void transmit(int destination, Packet packet, long bytes) {
    simulation.unwindIfFailed();
    step();
    simulation.wire.transmit(self, destination, packet, bytes, continuesTransfer(packet));
  }

  private void step() {
    if (stepsBeforeCrash-- <= 0) {
      simulation.crash(self);
      throw new Unwind();
    }
  }

  private static boolean continuesTransfer(Packet packet) {
    Packet request = packet instanceof Packet.Fragment fragment ? fragment.request() : packet;
    return request instanceof Packet.Fetch fetch && fetch.offset() > 0;
  }
}
