package dev.tutti.mpi.protocol;

import dev.tutti.engine.spi.Payload;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Native buffers of one piece each, for data that MPI cannot reach where it is. */
final class Staging {
  private static final int PAGE_BYTES = 4096;

  private final ArrayDeque<MemorySegment> small = new ArrayDeque<>();
  private final ArrayDeque<MemorySegment> large = new ArrayDeque<>();

  private final boolean takesCuda;

  Staging(boolean takesCuda) {
    this.takesCuda = takesCuda;
  }

  /**
   * Where MPI reaches a payload that needs no staging. Of device memory, only the address holds.
   */
  @Nullable MemorySegment inPlace(Payload payload) {
    OptionalLong device = takesCuda ? payload.cudaAddress() : OptionalLong.empty();
    return device.isPresent()
        ? MemorySegment.ofAddress(device.getAsLong())
        : payload.nativeSegment().orElse(null);
  }

  /** The buffer that was used last, and so is most likely in the cache. */
  MemorySegment take(int pieceBytes) {
    ArrayDeque<MemorySegment> spare = spareOf(pieceBytes);
    return spare.isEmpty() ? Arena.global().allocate(pieceBytes, PAGE_BYTES) : spare.removeLast();
  }

  void giveBack(MemorySegment buffer) {
    spareOf(buffer.byteSize()).add(buffer);
  }

  private ArrayDeque<MemorySegment> spareOf(long pieceBytes) {
    return pieceBytes == TransferId.STAGED_PIECE_BYTES ? small : large;
  }
}
