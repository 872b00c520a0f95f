package dev.tutti.mpi.protocol;

import dev.tutti.engine.spi.Outgoing;
import dev.tutti.mpi.binding.MpiCommunicator;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Sends envelopes, in order per destination. A peer that takes none holds up only its own. */
final class Outbox {
  private static final int MOST_IN_FLIGHT_PER_PEER = 16;

  /** An envelope that waits for room. */
  record Queued(EnvelopeBuffer.Kind kind, @Nullable Outgoing message, long first, long second) {}

  private final MpiCommunicator comm;
  private final ArrayDeque<EnvelopeBuffer> spare = new ArrayDeque<>();

  // The peers with envelopes in flight.
  private final ArrayDeque<MpiPeer> busy = new ArrayDeque<>();
  private long count;

  Outbox(MpiCommunicator comm) {
    this.comm = comm;
  }

  /** Sends an envelope that belongs to no message. */
  void tell(MpiPeer peer, EnvelopeBuffer.Kind kind, long first, long second) {
    post(peer, kind, null, first, second);
  }

  void post(
      MpiPeer peer, EnvelopeBuffer.Kind kind, @Nullable Outgoing message, long first, long second) {
    count++;
    if (peer.inFlight.size() == MOST_IN_FLIGHT_PER_PEER || !peer.queued.isEmpty()) {
      peer.queued.add(new Queued(kind, message, first, second));
      return;
    }
    EnvelopeBuffer envelope = start(peer, kind, message, first, second);
    if (envelope.request.test()) {
      retire(envelope);
    } else {
      if (peer.inFlight.isEmpty()) {
        busy.add(peer);
      }
      peer.inFlight.add(envelope);
    }
  }

  /** Says whether any envelope has left. */
  boolean advance() {
    boolean moved = false;
    for (int left = busy.size(); left > 0; left--) {
      MpiPeer peer = busy.remove();
      moved |= advance(peer);
      if (!peer.inFlight.isEmpty()) {
        busy.add(peer);
      }
    }
    return moved;
  }

  boolean isEmpty() {
    return busy.isEmpty();
  }

  /** How many envelopes have been posted. */
  long count() {
    return count;
  }

  private boolean advance(MpiPeer peer) {
    boolean moved = false;
    while (!peer.inFlight.isEmpty() && peer.inFlight.element().request.test()) {
      retire(peer.inFlight.remove());
      moved = true;
    }
    while (peer.inFlight.size() < MOST_IN_FLIGHT_PER_PEER && !peer.queued.isEmpty()) {
      Queued next = peer.queued.remove();
      peer.inFlight.add(start(peer, next.kind, next.message, next.first, next.second));
    }
    return moved;
  }

  private EnvelopeBuffer start(
      MpiPeer peer, EnvelopeBuffer.Kind kind, @Nullable Outgoing message, long first, long second) {
    EnvelopeBuffer envelope =
        spare.isEmpty() ? new EnvelopeBuffer(comm.newRequest()) : spare.removeLast();
    int bytes = envelope.write(comm.rank(), kind, message, first, second);
    envelope.request.send(envelope.memory.address(), bytes, peer.rank, EnvelopeBuffer.MPI_TAG);
    envelope.carried = kind == EnvelopeBuffer.Kind.INLINE ? message : null;
    return envelope;
  }

  // A send is done only now, so that its message never depends on the sender calling MPI again.
  private void retire(EnvelopeBuffer envelope) {
    Outgoing carried = envelope.carried;
    envelope.carried = null;
    spare.add(envelope);
    if (carried != null) {
      carried.done();
    }
  }
}
