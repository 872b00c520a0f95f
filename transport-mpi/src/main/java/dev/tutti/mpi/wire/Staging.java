package dev.tutti.mpi.wire;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;

/** Native buffers of one piece each, for data that MPI cannot reach where it is. */
final class Staging {
  private static final int PAGE_BYTES = 4096;

  private final ArrayDeque<MemorySegment> small = new ArrayDeque<>();
  private final ArrayDeque<MemorySegment> large = new ArrayDeque<>();

  /** The buffer that was used last, and so is most likely in the cache. */
  MemorySegment take(int pieceBytes) {
    ArrayDeque<MemorySegment> spare = spareOf(pieceBytes);
    return spare.isEmpty() ? Arena.global().allocate(pieceBytes, PAGE_BYTES) : spare.removeLast();
  }

  void giveBack(MemorySegment buffer) {
    spareOf(buffer.byteSize()).add(buffer);
  }

  private ArrayDeque<MemorySegment> spareOf(long pieceBytes) {
    return pieceBytes == Transfer.STAGED_PIECE_BYTES ? small : large;
  }
}
