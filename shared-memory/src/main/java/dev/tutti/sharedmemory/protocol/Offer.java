package dev.tutti.sharedmemory.protocol;

import dev.tutti.copy.Segments;
import java.lang.foreign.MemorySegment;

/**
 * The payload of an OFFER frame: the message's bytes, its location, its transfer, and whether the
 * sender would copy half. It moves in one copy, as any other payload does, which leaves the JIT
 * less to compile than a segment's accessors would.
 */
final class Offer {
  static final int BYTES = 4 * Long.BYTES;

  private final long[] fields = new long[BYTES / Long.BYTES];
  private final MemorySegment segment = MemorySegment.ofArray(fields);

  void set(long messageBytes, long location, int transfer, boolean helps) {
    fields[0] = messageBytes;
    fields[1] = location;
    fields[2] = transfer;
    fields[3] = helps ? 1 : 0;
  }

  long messageBytes() {
    return fields[0];
  }

  long location() {
    return fields[1];
  }

  int transfer() {
    return (int) fields[2];
  }

  boolean helps() {
    return fields[3] != 0;
  }

  void writeTo(MemorySegment memory, long offset) {
    Segments.copy(segment, 0, memory, offset, BYTES);
  }

  void readFrom(MemorySegment memory, long offset) {
    Segments.copy(memory, offset, segment, 0, BYTES);
  }
}
