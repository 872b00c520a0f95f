package dev.tutti.spi;

import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A place where data lives, such as the host or one GPU. The engine touches data only through this
 * interface and its {@link Workspace}. Indices and counts are in elements, spans may be strided,
 * and the caller has checked all ranges.
 */
public interface MemorySpace {
  /** A name for error messages. */
  String name();

  /** Copies elements of a span in this space, without gaps, to a byte offset in host memory. */
  void pack(Span from, long index, long count, MemorySegment to, long toOffset);

  /** The reverse of {@link #pack}. */
  void unpack(MemorySegment from, long fromOffset, Span to, long index, long count);

  /**
   * Prepares to pack or unpack a whole span in many pieces.
   *
   * @return empty if a call of {@link #pack} or {@link #unpack} for each piece is to do
   */
  default Optional<Conveyor> openConveyor(Span range) {
    return Optional.empty();
  }

  /**
   * Where a library that knows CUDA finds a contiguous span. The work queued for the span is done
   * on return, and its context is the calling thread's.
   */
  default OptionalLong cudaAddress(Span range) {
    return OptionalLong.empty();
  }

  /** Opens what one rank needs to compute in this space. */
  Workspace openWorkspace();

  /**
   * Whether the program may use this space on one thread while the engine uses it on another. If
   * not, its spans are refused once a rank communicates on several threads.
   */
  default boolean allowsSeveralThreads() {
    return false;
  }
}
