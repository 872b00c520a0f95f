package dev.tutti.mpi.protocol;

import dev.tutti.TransportInfo;
import dev.tutti.engine.link.CollectiveOffload;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.mpi.binding.MpiCommunicator;
import dev.tutti.mpi.host.ClusterHost;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries envelopes on one MPI tag, and each bulk transfer on a tag of its own. */
public final class MpiTransport implements Membership, Links, IdleStrategy {
  /** The process that the transport lives in. */
  public interface Owner {
    /** Returns only if the calling thread may use MPI now. */
    void admitCaller();

    /** As {@link Membership#abort}. */
    RuntimeException abort(Failure failure);
  }

  private final Owner owner;
  private final TransportInfo info;
  private final MpiTraffic traffic;
  private final boolean takesCuda;
  private final Backoff backoff;
  private final Placement placement;
  private final @Nullable VendorCollectives vendor;

  /**
   * Posts the first receives.
   *
   * @param forCollectives a second communicator, if MPI's own collectives are wanted
   * @param takesCuda whether MPI is to be given device pointers
   */
  public MpiTransport(
      Owner owner,
      TransportInfo info,
      MpiCommunicator comm,
      Optional<MpiCommunicator> forCollectives,
      boolean takesCuda,
      ClusterHost host) {
    backoff = new Backoff(host.takesTurns());
    placement = host.hosts();
    this.takesCuda = takesCuda;
    this.owner = owner;
    this.info = info;
    traffic = new MpiTraffic(comm, takesCuda);
    vendor =
        forCollectives.isPresent() ? new VendorCollectives(forCollectives.get(), traffic) : null;
  }

  @Nullable CollectiveOffload offload() {
    return vendor == null
        ? null
        : call -> {
          enterMpi();
          return vendor.takeOver(call);
        };
  }

  /** Waits until all ranks have called this, and leaves nothing pending in MPI. */
  public void close() {
    new TrafficDrain(traffic).run();
  }

  /** For a rank that is about to abort: tells those that ask that it has finished, for a while. */
  public void linger(Duration time) {
    enterMpi();
    new TrafficDrain(traffic).answerFor(time);
  }

  @Override
  public int rank() {
    return traffic.comm.rank();
  }

  @Override
  public int size() {
    return traffic.comm.size();
  }

  @Override
  public TransportInfo info() {
    return info;
  }

  @Override
  public void begin(int session, Group world) {
    enterMpi();
    if (vendor != null) {
      vendor.begin(session, world);
    }
  }

  @Override
  public Link to(int peer) {
    return new MpiLink(traffic.peer(peer));
  }

  @Override
  public boolean poll(Inbox inbox) {
    enterMpi();
    return traffic.poll(inbox);
  }

  @Override
  public boolean idle(long attempt) {
    return backoff.idle(attempt, vendor != null && vendor.isBusy());
  }

  @Override
  public void wake() {
    backoff.wake();
  }

  @Override
  public void relax() {
    Thread.onSpinWait();
  }

  @Override
  public void finish(int session, Inbox inbox) {
    enterMpi();
    traffic.sessions.finish(session);
  }

  @Override
  public boolean hasFinished(int peer, int session) {
    return traffic.sessions.hasFinished(traffic.peer(peer), session);
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return owner.abort(failure);
  }

  /** Any MPI call may touch the memory of any pending one, and freed memory would crash it. */
  private void enterMpi() {
    owner.admitCaller();
    traffic.offers.requireMemory();
    traffic.fetches.requireMemory();
  }

  private final class MpiLink implements Link {
    private final MpiPeer peer;
    private final int inlineBytes;

    MpiLink(MpiPeer peer) {
      this.peer = peer;
      inlineBytes =
          placement.hostOf(peer.rank) == placement.hostOf(rank())
              ? EnvelopeBuffer.MOST_INLINE_BYTES_WITHIN_HOST
              : EnvelopeBuffer.MOST_INLINE_BYTES;
    }

    @Override
    public boolean carriesInline(Outgoing message) {
      return message.byteSize() <= inlineBytes;
    }

    @Override
    public void send(Outgoing message) {
      enterMpi();
      traffic.outbox.post(peer, EnvelopeBuffer.Kind.INLINE, message, 0, 0);
    }

    @Override
    public void offer(Outgoing message) {
      enterMpi();
      traffic.offers.offer(peer, message);
    }

    @Override
    public void fetch(long transfer, Payload target) {
      enterMpi();
      traffic.fetches.fetch(peer, transfer, target);
    }

    @Override
    public boolean isMovingInPlace(Payload payload) {
      return traffic.fetches.isMovingInPlace(payload) || traffic.offers.isMovingInPlace(payload);
    }

    @Override
    public Optional<String> whyNoShortcut() {
      return takesCuda ? Optional.of("MPI is given the device pointers") : Optional.empty();
    }
  }
}
