package dev.tutti.simulator.network;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.threads.RankThread;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Memory that all ranks of a run reach. They share an address space, so a location is an
 * allocation's number and an offset, for any rank.
 */
final class SimulatedHeap {
  private static final int OFFSET_BITS = 36;
  private static final int CACHE_LINE_BYTES = 64;

  private record Allocation(long location, Arena arena, MemorySegment bytes) {}

  private final TreeMap<Long, Allocation> byAddress = new TreeMap<>();
  private final Map<Long, Allocation> byLocation = new HashMap<>();
  private final double nanosPerResultByte;
  private long count;

  SimulatedHeap(int ranks, Network.Link link) {
    // What each rank would send and receive if it had to use messages.
    nanosPerResultByte = 2e9 * (ranks - 1) / ranks / link.bytesPerSecond();
  }

  /** Frees what is left. */
  synchronized void close() {
    byAddress.values().forEach(each -> each.arena.close());
    byAddress.clear();
    byLocation.clear();
  }

  SharedMemory seenBy(RankThread rank) {
    return new View(rank);
  }

  /** The ranks of a run that was cut short unwind, and free their memory, all at once. */
  private synchronized void remove(MemorySegment allocated) {
    Allocation allocation = byAddress.remove(allocated.address());
    if (allocation != null) {
      byLocation.remove(allocation.location);
      allocation.arena.close();
    }
  }

  private final class View implements SharedMemory {
    private final RankThread rank;
    private boolean spreadsByCopier;

    View(RankThread rank) {
      this.rank = rank;
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // free and close do.
    public Optional<MemorySegment> allocate(long bytes) {
      if (bytes == 0 || bytes >= 1L << OFFSET_BITS) {
        return Optional.empty();
      }
      Arena arena = Arena.ofShared();
      Allocation allocation;
      try {
        allocation =
            new Allocation(++count << OFFSET_BITS, arena, arena.allocate(bytes, CACHE_LINE_BYTES));
      } catch (OutOfMemoryError _) {
        return Optional.empty();
      }
      byAddress.put(allocation.bytes.address(), allocation);
      byLocation.put(allocation.location, allocation);
      return Optional.of(allocation.bytes);
    }

    @Override
    public void free(MemorySegment allocated, boolean mayBeInUse) {
      if (!mayBeInUse && !rank.hasCrashed) {
        remove(allocated);
      }
    }

    @Override
    public long locate(long address) {
      Map.Entry<Long, Allocation> below = byAddress.floorEntry(address);
      return below == null || address - below.getKey() >= below.getValue().bytes.byteSize()
          ? PRIVATE
          : below.getValue().location + address - below.getKey();
    }

    @Override
    public Span allocationAt(int owner, long location, ElementType type) {
      MemorySegment bytes =
          Objects.requireNonNull(byLocation.get(location - offsetOf(location))).bytes;
      return Span.of(bytes.asSlice(0, bytes.byteSize() / type.bytes() * type.bytes()), type);
    }

    @Override
    public long offsetOf(long location) {
      return location & ((1L << OFFSET_BITS) - 1);
    }

    /**
     * Charges the rank for the fold. Every other result has a copier, as a real transport times
     * both ways.
     */
    @Override
    public @Nullable Copier copierForResult(long bytes) {
      rank.work(Math.round(bytes * nanosPerResultByte));
      spreadsByCopier = !spreadsByCopier;
      return spreadsByCopier ? MemorySegment::copy : null;
    }
  }
}
