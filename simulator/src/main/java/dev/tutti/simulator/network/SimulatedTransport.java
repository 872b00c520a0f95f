package dev.tutti.simulator.network;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.engine.version.Version;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Choices.Choice;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.network.Inbound.InFlight;
import dev.tutti.simulator.outcome.Outcome;
import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A rank's end of the simulated network. A payload is read when it is sent if it is buffered or the
 * program cannot tell, and otherwise as late as possible: in fragments, once it is matched.
 */
public final class SimulatedTransport implements Membership, Links, Host, IdleStrategy {
  public static final String NAME = "sim";

  private static final int FRAGMENT_BYTES = 64 << 10;
  private static final int COPIED_FRAGMENT_BYTES = 16 << 10;
  private static final int MOST_BUFFERED_BYTES = 1 << 30;
  private static final int MOST_TIMED_INLINE_BYTES = 16 << 10;

  private final RunContext run;
  private final Outcome outcome;
  private final Scheduler scheduler;
  private final PacketRouter router;
  private final Node node;
  private final RankThread self;
  private final Consumer<Failure> onAbort;
  private final Optional<SharedMemory> sharedMemory;
  private final Map<Long, Envelope> offered = new HashMap<>(2);
  private long nextTransfer;

  // Most offers are fetched while they are being shown, and then need no entry in the map.
  private @Nullable Envelope beingShown;

  private long sent;
  private long stepsBeforeCrash;

  /** In a checked run, the program's sends that wait for their receives. */
  private final IdentityHashMap<Object, Envelope> unbuffered = new IdentityHashMap<>(0);

  public SimulatedTransport(
      RunContext run,
      Scheduler scheduler,
      PacketRouter router,
      int rank,
      Consumer<Failure> onAbort) {
    this.run = run;
    this.outcome = run.outcome();
    this.scheduler = scheduler;
    this.router = router;
    this.node = router.nodes.get(rank);
    this.self = node.rank;
    this.onAbort = onAbort;
    sharedMemory = Optional.ofNullable(router.heap).map(heap -> heap.seenBy(self));
    stepsBeforeCrash = run.setup().faults.stepsBeforeCrash(self.number);
  }

  @Override
  public int rank() {
    return self.number;
  }

  @Override
  public int size() {
    return run.setup().ranks;
  }

  @Override
  public TransportInfo info() {
    return Version.ofBuiltIn(NAME);
  }

  @Override
  public String hostName() {
    return "simulated-host-" + run.setup().hostOf(self.number);
  }

  @Override
  public boolean isCrowded() {
    return router.isCrowded;
  }

  @Override
  public Optional<SharedMemory> sharedMemory() {
    return sharedMemory;
  }

  @Override
  public Optional<Placement> placement() {
    return router.placement;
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
  public void copied(long bytes) {
    Network.Host costs = run.setup().network.host();
    self.work(costs.step().toNanos() + PacketRouter.nanos(bytes, costs.copyBytesPerSecond()));
  }

  @Override
  public void reduced(long bytes) {
    Network.Host costs = run.setup().network.host();
    self.work(costs.step().toNanos() + PacketRouter.nanos(bytes, costs.reduceBytesPerSecond()));
  }

  @Override
  public boolean carriesOwnMessages() {
    return true;
  }

  @Override
  public Link to(int peer) {
    return new SimulatedLink(peer);
  }

  @Override
  public boolean poll(Inbox inbox) {
    scheduler.requireRunning(self);
    boolean any = !node.inbound.isEmpty();
    while (!node.inbound.isEmpty()) {
      step();
      InFlight next = node.inbound.take(run.choices());
      router.receive(self, next, continuesTransfer(next.packet()));
      deliver(next.packet(), inbox);
    }
    // A decision or an admission is news too, which the engine must come back to look at.
    boolean hadNews = self.hasNews;
    self.hasNews = false;
    return any || hadNews;
  }

  @Override
  public boolean idle(long attempt) {
    return scheduler.block(self);
  }

  @Override
  public void wake() {
    scheduler.wakeFromOutside(self);
  }

  @Override
  public void finish(int session, Inbox inbox) {
    self.finishedSession = session;
    node.communicators.endSession();
    node.dropUnwantedMessages();
    scheduler.finished();
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return scheduler.ranks.get(peer).hasFinished(session)
        && node.inbound.isEmpty()
        && node.packetsOnTheirWay == 0;
  }

  @Override
  public RuntimeException abort(Failure failure) {
    if (!(failure.cause().orElse(null) instanceof Unwind)) {
      onAbort.accept(failure);
    }
    throw new Unwind();
  }

  /** Notes that one of the program's sends is over. */
  public void completed(Call send) {
    if (!unbuffered.isEmpty()) {
      unbuffered.remove(send);
    }
  }

  /** Offers to buffer the sends that the rank is waiting on. */
  public void listOptionalMoves(List<Move> moves) {
    for (Call call : self.waitingOn) {
      Envelope envelope = unbuffered.get(call);
      if (envelope != null) {
        Runnable action =
            () ->
                node.accept(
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
      router.copyOut(self, message.source, message.bytes);
      delivered(message);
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
      self.clockNanos = Math.max(self.clockNanos, node.linkFreeNanos);
      envelope.completeSend();
    }
  }

  private void store(Packet.Fetch request, long bytes) {
    Payload target = request.target();
    target.write(request.offset(), request.buffer(), 0, bytes);
    long end = request.offset() + bytes;
    int source = request.envelope().source;
    // The sender goes on with the next fragment while this one is copied.
    if (end < target.byteSize()) {
      transmit(source, new Packet.Fetch(request.envelope(), target, end, request.buffer()), 0);
    }
    router.copyOut(self, source, bytes);
    if (end == target.byteSize()) {
      delivered(request.envelope());
      target.done();
    }
  }

  private void dispatch(Envelope envelope) {
    envelope.serial = sent++;
    envelope.sentNanos = self.clockNanos;
    envelope.sourceLine = self.sourceLine;
    transmit(envelope.destination, envelope, envelope.copy == null ? 0 : envelope.bytes);
  }

  private void transmit(int destination, Packet packet, long bytes) {
    scheduler.requireRunning(self);
    step();
    router.transmit(node, destination, packet, bytes, continuesTransfer(packet));
  }

  private void step() {
    if (stepsBeforeCrash-- <= 0) {
      self.hasCrashed = true;
      outcome.crashed(self.number);
      throw new Unwind();
    }
  }

  private static boolean continuesTransfer(Packet packet) {
    Packet request = packet instanceof Packet.Fragment fragment ? fragment.request() : packet;
    return request instanceof Packet.Fetch fetch && fetch.offset() > 0;
  }

  private void delivered(Envelope message) {
    if (message.context >= 0) {
      run.log().delivered(() -> message.traced(self.clockNanos));
    }
  }

  /** Chooses whether a message travels ahead of its receive. */
  private boolean buffers(long context, long bytes, Supplier<Object> send) {
    outcome.unwindIfOver();
    if (bytes > (run.mode() == Mode.TIMED ? MOST_TIMED_INLINE_BYTES : FRAGMENT_BYTES)) {
      return false;
    }
    if ((int) context == Contexts.COLLECTIVE) {
      return !run.choices().whether(Choice.INTERNAL_RENDEZVOUS, 0);
    }
    boolean buffers = run.choices().whether(Choice.BUFFER, self.number);
    if (buffers) {
      run.log().departure(() -> bufferingOf(send.get()));
    }
    return buffers;
  }

  private final class SimulatedLink implements Link {
    private final int peer;

    // Whether the fast lane has chosen not to buffer the message that comes next.
    private boolean hasDeclined;

    SimulatedLink(int peer) {
      this.peer = peer;
    }

    @Override
    public boolean carriesInline(Outgoing message) {
      boolean mayBuffer = !hasDeclined;
      hasDeclined = false;
      return mayBuffer && buffers(message.context(), message.byteSize(), () -> message);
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
          run.mode() == Mode.TIMED
              || envelope.bytes > FRAGMENT_BYTES
              || (message instanceof Call call && call.isAsync());
      if (!mustFetch) {
        envelope.readPayload();
      }
      if (run.mode() == Mode.CHECKED
          && envelope.isUsers()
          && !message.isSynchronous()
          && envelope.bytes <= MOST_BUFFERED_BYTES) {
        unbuffered.put(message, envelope);
      }
      dispatch(envelope);
    }

    @Override
    public void fetch(long transfer, Payload target) {
      Envelope envelope =
          requireNonNull(transfer == nextTransfer ? beingShown : offered.remove(transfer));
      beingShown = null;
      if (envelope.copy == null) {
        int fragmentBytes =
            router.hasCopyCost(peer, self.number) ? COPIED_FRAGMENT_BYTES : FRAGMENT_BYTES;
        MemorySegment buffer =
            MemorySegment.ofArray(new byte[(int) Math.min(target.byteSize(), fragmentBytes)]);
        transmit(peer, new Packet.Fetch(envelope, target, 0, buffer), 0);
        return;
      }
      if (envelope.send != null) {
        transmit(peer, new Packet.Complete(envelope), 0);
      }
      target.write(0, envelope.copy, 0, target.byteSize());
      delivered(envelope);
      target.done();
    }

    @Override
    public boolean hasFastLane() {
      return router.hasFastLane;
    }

    @Override
    public boolean trySend(long context, long tag, Span data, long index, long count) {
      long bytes = count * data.type().bytes();
      hasDeclined =
          !buffers(
              context,
              bytes,
              () -> "send(%s, to rank %d, tag %d)".formatted(data.slice(index, count), peer, tag));
      if (!hasDeclined) {
        Envelope envelope = new Envelope(self.number, peer, context, tag, data.type(), bytes, true);
        envelope.copy = MemorySegment.ofArray(new byte[(int) bytes]);
        data.memory().space().pack(data, index, count, envelope.copy, 0);
        dispatch(envelope);
      }
      return !hasDeclined;
    }

    @Override
    public long tryReceive(long context, long tag, Span data, long index, long least, long most) {
      InFlight next = node.inbound.oldest();
      if (next == null
          || !(next.packet() instanceof Envelope message)
          || !message.inline
          || message.source != peer
          || message.context != context
          || message.tag != tag
          || message.type != data.type()) {
        return NOTHING;
      }
      long count = message.bytes / data.type().bytes();
      if (count < least || count > most) {
        return NOTHING;
      }
      step();
      router.receive(self, node.inbound.take(Choices.PLAIN), false);
      router.copyOut(self, peer, message.bytes);
      delivered(message);
      data.memory().space().unpack(requireNonNull(message.copy), 0, data, index, count);
      return count;
    }

    @Override
    public boolean sharesMemory() {
      return sharedMemory.isPresent()
          && run.setup().hostOf(peer) == run.setup().hostOf(self.number);
    }

    // The program's messages are held back, which would part them from their tickets.
    @Override
    public Optional<String> whyNoShortcut() {
      return Optional.of("the simulator carries every message itself");
    }
  }
}
