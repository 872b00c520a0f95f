package dev.tutti.mpi.protocol;

import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.mpi.binding.MpiCommunicator;
import org.jspecify.annotations.Nullable;

/** All traffic on the communicator that carries Tutti's own messages. */
final class MpiTraffic {
  final MpiCommunicator comm;
  final EnvelopeRing ring;
  final Outbox outbox;
  final Offers offers;
  final Fetches fetches;
  final FinishedSessions sessions;

  private final @Nullable MpiPeer[] peers;

  MpiTraffic(MpiCommunicator comm, boolean takesCuda) {
    this.comm = comm;
    peers = new MpiPeer[comm.size()];
    ring = new EnvelopeRing(comm);
    outbox = new Outbox(comm);
    Staging staging = new Staging(takesCuda);
    offers = new Offers(comm, outbox, staging);
    fetches = new Fetches(comm, outbox, staging);
    sessions = new FinishedSessions(outbox);
  }

  static TuttiException freedUnder(Object call, MpiCommunicator comm) {
    return new TuttiException(
        TuttiException.Kind.INVALID_STATE,
        "%s on rank %d: its memory was freed while it was pending; await it before closing the arena"
            .formatted(call, comm.rank()));
  }

  MpiPeer peer(int rank) {
    MpiPeer peer = peers[rank];
    if (peer == null) {
      peer = new MpiPeer(rank);
      peers[rank] = peer;
    }
    return peer;
  }

  /** Takes at most one envelope, as looking for a second would delay the first. */
  boolean poll(Inbox inbox) {
    EnvelopeBuffer envelope = ring.next();
    if (envelope != null) {
      deliver(envelope, inbox);
    }
    return advanceTransfers() || envelope != null;
  }

  private boolean advanceTransfers() {
    boolean moved = outbox.advance();
    moved |= fetches.advance();
    moved |= offers.advance();
    return moved;
  }

  private void deliver(EnvelopeBuffer e, Inbox inbox) {
    int source = e.source();
    EnvelopeBuffer.Kind kind = e.kind();
    if (kind == EnvelopeBuffer.Kind.INLINE) {
      inbox.received(
          source,
          e.context(),
          e.tag(),
          e.type(),
          e.memory,
          EnvelopeBuffer.PAYLOAD_OFFSET,
          e.inlineBytes());
    } else if (kind == EnvelopeBuffer.Kind.OFFER) {
      inbox.offered(source, e.context(), e.tag(), e.type(), e.first(), e.second());
    } else {
      obey(peer(source), kind, e.first(), e.second());
    }
  }

  private void obey(MpiPeer peer, EnvelopeBuffer.Kind kind, long first, long second) {
    switch (kind) {
      case FETCH -> offers.fetched(peer, first, (int) second);
      case DISCARD -> offers.discarded(peer, first);
      case ASK -> sessions.asked(peer, (int) first);
      case COLLECTIVES -> peer.collectivesItStarted = first;
      case FINISHED -> {
        peer.finishedSession = (int) first;
        peer.offersItFetched = second;
      }
      case INLINE, OFFER -> throw new IllegalArgumentException(kind + " is for the engine");
    }
  }
}
