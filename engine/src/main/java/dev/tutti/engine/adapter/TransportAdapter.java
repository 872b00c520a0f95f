package dev.tutti.engine.adapter;

import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.FastLane;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.engine.spi.Transport;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows the engine a {@link Transport} of release 0.1.0, whose abilities hold for every peer. */
@SuppressWarnings("deprecation")
public final class TransportAdapter implements Membership, Links, Host, IdleStrategy {
  private final Transport transport;
  private final @Nullable FastLane lane;

  private TransportAdapter(Transport transport) {
    this.transport = transport;
    lane = transport.fastLane().orElse(null);
  }

  public static Connection connect(Transport transport) {
    TransportAdapter adapter = new TransportAdapter(transport);
    return new Connection(adapter, adapter, adapter, adapter, transport::takeOver);
  }

  @Override
  public int rank() {
    return transport.rank();
  }

  @Override
  public int size() {
    return transport.size();
  }

  @Override
  public TransportInfo info() {
    return transport.info();
  }

  @Override
  public void begin(int session, Group world) {
    transport.begin(session, world);
  }

  @Override
  public void finish(int session, Inbox inbox) {
    transport.finish(session, inbox);
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return transport.hasFinished(peer, session);
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return transport.abort(failure);
  }

  @Override
  public boolean carriesOwnMessages() {
    return transport.carriesOwnMessages();
  }

  @Override
  public boolean poll(Inbox inbox) {
    return transport.poll(inbox);
  }

  @Override
  public String hostName() {
    return transport.hostName();
  }

  @Override
  public boolean isCrowded() {
    return transport.isCrowded();
  }

  @Override
  public Optional<SharedMemory> sharedMemory() {
    return transport.sharedMemory();
  }

  @Override
  public boolean idle(long attempt) {
    return transport.idle(attempt);
  }

  @Override
  public void relax() {
    transport.relax();
  }

  @Override
  public long nanoTime() {
    return transport.nanoTime();
  }

  @Override
  public void computed(long nanos) {
    transport.computed(nanos);
  }

  @Override
  public Link to(int peer) {
    return new ToPeer(transport, lane, peer);
  }

  private record ToPeer(Transport transport, @Nullable FastLane lane, int peer) implements Link {
    @Override
    public boolean carriesInline(Outgoing message) {
      return transport.carriesInline(message);
    }

    @Override
    public void send(Outgoing message) {
      transport.send(message);
    }

    @Override
    public void offer(Outgoing message) {
      transport.offer(message);
    }

    @Override
    public void fetch(long transfer, Payload target) {
      transport.fetch(peer, transfer, target);
    }

    @Override
    public boolean isMovingInPlace(Payload payload) {
      return transport.isMovingInPlace(payload);
    }

    @Override
    public boolean hasFastLane() {
      return lane != null;
    }

    @Override
    public boolean trySend(long context, long tag, Span data, long index, long count) {
      return lane != null && lane.trySend(peer, context, tag, data, index, count);
    }

    @Override
    public long tryReceive(long context, long tag, Span data, long index, long least, long most) {
      return lane == null ? NOTHING : lane.tryReceive(peer, context, tag, data, index, least, most);
    }

    @Override
    public boolean sharesMemory() {
      return transport.sharedMemory().isPresent();
    }

    @Override
    public Optional<String> whyNoShortcut() {
      return transport.carriesOwnMessages() || transport.takesCudaAddresses()
          ? Optional.of("the transport carries every message itself")
          : Optional.empty();
    }
  }
}
