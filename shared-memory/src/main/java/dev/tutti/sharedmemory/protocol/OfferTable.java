package dev.tutti.sharedmemory.protocol;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.spi.Payload;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Offers that wait for their fetch. A transfer id is a slot, so adding and removing are O(1). */
final class OfferTable {
  private @Nullable Payload[] slots = new Payload[0];
  private int[] freeSlots = new int[0];
  private int freeCount;

  int add(Payload offer) {
    if (freeCount == 0) {
      grow();
    }
    int slot = freeSlots[--freeCount];
    slots[slot] = offer;
    return slot;
  }

  boolean isEmpty() {
    return freeCount == slots.length;
  }

  Payload get(int slot) {
    return requireNonNull(slots[slot], "this transfer is not on offer");
  }

  Payload remove(int slot) {
    Payload offer = get(slot);
    slots[slot] = null;
    freeSlots[freeCount++] = slot;
    return offer;
  }

  private void grow() {
    int oldLength = slots.length;
    slots = Arrays.copyOf(slots, Math.max(8, 2 * oldLength));
    freeSlots = new int[slots.length];
    for (int slot = slots.length - 1; slot >= oldLength; slot--) {
      freeSlots[freeCount++] = slot;
    }
  }
}
