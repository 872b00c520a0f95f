package dev.tutti.sharedmemory.protocol;

import dev.tutti.engine.spi.Payload;
import dev.tutti.sharedmemory.heap.SharedHeap;
import java.lang.foreign.MemorySegment;

/**
 * Moves a message between this rank and one peer with a single copy, through the shared heap. If
 * both ends are shared and the sender has nothing else to do, each rank copies half.
 */
final class DirectCopies {
  /** Below this, asking the sender to help costs more than it saves. */
  static final long LEAST_SPLIT_BYTES = 32 << 10;

  // The garbage collector cannot stop a thread in the middle of a copy.
  private static final long PIECE_BYTES = 1 << 20;
  private static final long LINE_BYTES = 64;

  private final SharedHeap heap;
  private final int peer;
  private final boolean isLower;

  DirectCopies(SharedHeap heap, int self, int peer) {
    this.heap = heap;
    this.peer = peer;
    this.isLower = self < peer;
  }

  long locate(Payload payload) {
    return heap.locate(payload.address());
  }

  void pullAll(long source, Payload target) {
    copy(target, source, 0, target.byteSize(), false);
  }

  void pullHalf(long source, Payload target) {
    copyOwnHalf(target, source, false);
  }

  void pushHalf(Payload message, long target) {
    copyOwnHalf(message, target, true);
  }

  /** Halves go by rank, not by role, so a buffer that goes to and fro stays in the same caches. */
  private void copyOwnHalf(Payload payload, long location, boolean pushes) {
    long middle = (payload.byteSize() / 2) & -LINE_BYTES;
    copy(payload, location, isLower ? 0 : middle, isLower ? middle : payload.byteSize(), pushes);
  }

  private void copy(Payload payload, long location, long start, long end, boolean pushes) {
    MemorySegment theirs = heap.bytesAt(peer, location);
    long base = heap.offsetOf(location);
    for (long offset = start; offset < end; offset += PIECE_BYTES) {
      long bytes = Math.min(PIECE_BYTES, end - offset);
      if (pushes) {
        payload.read(offset, theirs, base + offset, bytes);
      } else {
        payload.write(offset, theirs, base + offset, bytes);
      }
    }
  }
}
