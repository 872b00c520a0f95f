package dev.tutti.engine.p2p;

import dev.tutti.ElementType;
import dev.tutti.Status;
import org.jspecify.annotations.Nullable;

/** Statuses are immutable, so repeated traffic can be given the same ones and allocate nothing. */
final class StatusCache {
  private static final int SLOTS = 32;

  private final @Nullable Status[] recent = new Status[SLOTS];

  Status of(int source, int tag, ElementType type, long count) {
    int slot = (source + 7 * tag + 13 * (int) count) & (SLOTS - 1);
    Status status = recent[slot];
    if (status == null
        || status.source() != source
        || status.tag() != tag
        || status.type() != type
        || status.count() != count) {
      status = new Status(source, tag, type, count);
      recent[slot] = status;
    }
    return status;
  }
}
