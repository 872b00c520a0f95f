package dev.tutti.mpi.protocol;

import dev.tutti.engine.spi.Payload;
import dev.tutti.mpi.binding.MpiCommunicator;
import java.util.ArrayDeque;

/** The receiving side of bulk data. */
final class Fetches {
  private record Waiting(MpiPeer peer, long transfer, Payload target) {}

  private final Outbox outbox;
  private final BulkSlots slots;
  private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();

  Fetches(MpiCommunicator comm, Outbox outbox, Staging staging) {
    this.outbox = outbox;
    slots = new BulkSlots(/* sends= */ false, comm, staging);
  }

  void fetch(MpiPeer peer, long transfer, Payload target) {
    peer.offersFetched++;
    if (!TransferId.isEarly(transfer) && target.byteSize() == 0) {
      outbox.tell(peer, EnvelopeBuffer.Kind.DISCARD, transfer, 0);
      target.done();
    } else if (slots.hasRoom() && waiting.isEmpty()) {
      begin(peer, transfer, target);
    } else {
      waiting.add(new Waiting(peer, transfer, target));
    }
  }

  boolean isMovingInPlace(Payload payload) {
    return slots.isMovingInPlace(payload);
  }

  void requireMemory() {
    slots.requireMemory();
  }

  /** Says whether anything has moved. */
  boolean advance() {
    boolean moved = slots.advance();
    while (!waiting.isEmpty() && slots.hasRoom()) {
      Waiting next = waiting.remove();
      begin(next.peer, next.transfer, next.target);
    }
    return moved;
  }

  private void begin(MpiPeer peer, long transfer, Payload target) {
    BulkSlot slot = slots.take();
    if (TransferId.isEarly(transfer)) {
      slot.begin(
          peer,
          transfer,
          TransferId.tagOfEarly(transfer),
          target,
          TransferId.bytesOfEarly(transfer));
    } else {
      slot.begin(peer, transfer, TransferId.tagOf(slot), target, target.byteSize());
      outbox.tell(peer, EnvelopeBuffer.Kind.FETCH, transfer, TransferId.tagOf(slot));
    }
  }
}
