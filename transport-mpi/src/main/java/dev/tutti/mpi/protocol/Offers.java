package dev.tutti.mpi.protocol;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.mpi.binding.MpiCommunicator;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/**
 * The sending side of bulk data. While there is room, data starts with its envelope, which saves a
 * round trip. Further offers cost MPI nothing until they are fetched.
 */
final class Offers {
  private record Fetched(MpiPeer peer, long transfer, Outgoing message, int tag) {}

  private final Outbox outbox;
  private final Staging staging;

  // Apart, because early slots may wait for ever for a receive, but fetched ones always end.
  private final BulkSlots earlySlots;
  private final BulkSlots fetchedSlots;
  private final Map<Long, Outgoing> unfetched = new HashMap<>();
  private final ArrayDeque<Fetched> waiting = new ArrayDeque<>();
  private long nextSerial;

  Offers(MpiCommunicator comm, Outbox outbox, Staging staging) {
    this.outbox = outbox;
    this.staging = staging;
    earlySlots = new BulkSlots(/* sends= */ true, comm, staging);
    fetchedSlots = new BulkSlots(/* sends= */ true, comm, staging);
  }

  void offer(MpiPeer peer, Outgoing message) {
    long bytes = message.byteSize();
    // MPI cannot take a send back, so it gets an address early only if the memory will stay.
    boolean mustWait =
        message.hasShortcut() || (message.mayBeAbandoned() && staging.inPlace(message) != null);
    if (bytes > 0 && earlySlots.hasRoom() && !mustWait) {
      BulkSlot slot = earlySlots.take();
      long transfer = TransferId.early(slot, message, staging);
      outbox.post(peer, EnvelopeBuffer.Kind.OFFER, message, bytes, transfer);
      slot.begin(peer, transfer, TransferId.tagOfEarly(transfer), message, bytes);
    } else {
      long transfer = TransferId.late(nextSerial++, message, staging);
      unfetched.put(transfer, message);
      outbox.post(peer, EnvelopeBuffer.Kind.OFFER, message, bytes, transfer);
    }
  }

  void fetched(MpiPeer peer, long transfer, int tag) {
    waiting.add(new Fetched(peer, transfer, requireNonNull(unfetched.remove(transfer)), tag));
  }

  void discarded(MpiPeer peer, long transfer) {
    peer.offersDone++;
    requireNonNull(unfetched.remove(transfer)).done();
  }

  boolean isMovingInPlace(Payload payload) {
    return fetchedSlots.isMovingInPlace(payload);
  }

  void requireMemory() {
    earlySlots.requireMemory();
    fetchedSlots.requireMemory();
  }

  /** Says whether anything has moved. */
  boolean advance() {
    boolean moved = earlySlots.advance();
    moved |= fetchedSlots.advance();
    while (!waiting.isEmpty() && fetchedSlots.hasRoom()) {
      Fetched next = waiting.remove();
      fetchedSlots
          .take()
          .begin(next.peer, next.transfer, next.tag, next.message, next.message.byteSize());
    }
    return moved;
  }
}
