package dev.tutti.engine.spi;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Memory that all ranks of a host can read and write. A place in it has a location: a number that
 * its owner can send to a peer, and that grows by one with each byte of an allocation.
 */
public interface SharedMemory {
  /** The location of anything that is not shared. */
  long PRIVATE = 0;

  /** Allocates zeroed bytes on a cache line, if there is room. */
  Optional<MemorySegment> allocate(long bytes);

  /**
   * Frees what {@link #allocate} gave.
   *
   * @param mayBeInUse whether an operation has failed meanwhile, which a peer may still work on
   */
  void free(MemorySegment allocated, boolean mayBeInUse);

  /** The location of a native address of this rank, or {@link #PRIVATE}. */
  long locate(long address);

  /** The whole allocation that holds a location of any rank, this one included. */
  Span allocationAt(int rank, long location, ElementType type);

  /** How many bytes into its allocation a location is. */
  long offsetOf(long location);

  /** How to write this rank's share of a result of so many bytes, if not by ordinary copies. */
  @SuppressWarnings("exports") // Callers do not need JSpecify.
  default @Nullable Copier copierForResult(long bytes) {
    return null;
  }
}
