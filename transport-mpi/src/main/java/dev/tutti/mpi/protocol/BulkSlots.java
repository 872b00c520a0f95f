package dev.tutti.mpi.protocol;

import dev.tutti.engine.spi.Payload;
import dev.tutti.mpi.binding.MpiCommunicator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** A bounded set of slots, which bounds staging memory, MPI's queues and the tags in use. */
final class BulkSlots {
  static final int COUNT = 64;

  // Each test runs MPI's whole progress engine, so a poll takes only a few slots in turn.
  private static final int TESTS_PER_POLL = 8;

  private final boolean sends;
  private final MpiCommunicator comm;
  private final Staging staging;
  private final ArrayDeque<BulkSlot> spare = new ArrayDeque<>();
  private final ArrayDeque<BulkSlot> active = new ArrayDeque<>();
  private final List<BulkSlot> all = new ArrayList<>();

  BulkSlots(boolean sends, MpiCommunicator comm, Staging staging) {
    this.sends = sends;
    this.comm = comm;
    this.staging = staging;
  }

  boolean hasRoom() {
    return active.size() < COUNT;
  }

  /** A slot that the caller must {@linkplain BulkSlot#begin begin} at once. */
  BulkSlot take() {
    if (spare.isEmpty()) {
      all.add(new BulkSlot(all.size(), sends, comm, staging));
      spare.add(all.getLast());
    }
    BulkSlot slot = spare.removeLast();
    active.add(slot);
    return slot;
  }

  boolean isMovingInPlace(Payload payload) {
    return active.stream().anyMatch(slot -> slot.isMovingInPlace(payload));
  }

  /** Throws if the program has freed memory that a slot still uses. */
  void requireMemory() {
    for (int i = 0; !active.isEmpty() && i < all.size(); i++) {
      Payload freed = all.get(i).freedPayload();
      if (freed != null) {
        throw MpiTraffic.freedUnder(freed, comm);
      }
    }
  }

  /** Says whether any piece has arrived. */
  boolean advance() {
    boolean moved = false;
    for (int left = Math.min(active.size(), TESTS_PER_POLL); left > 0; left--) {
      BulkSlot slot = active.remove();
      moved |= slot.advance();
      if (slot.isComplete()) {
        spare.add(slot);
        slot.end();
      } else {
        active.add(slot);
      }
    }
    return moved;
  }
}
