package dev.tutti.sharedmemory.heap;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.sharedmemory.channel.Regions;
import dev.tutti.sharedmemory.channel.SharedFiles;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.copy.ResultCopiers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rank's view of its machine's shared memory. Each allocation is a region, which a peer maps
 * when it first hears of it. A location is the allocation's number, which is never reused, and an
 * offset.
 */
public final class SharedHeap implements SharedMemory {
  /**
   * Messages and allreduces of this size go through the channels wherever their spans are, so a
   * file would cost time and gain nothing.
   */
  static final long MOST_PRIVATE_BYTES = 16 << 10;

  private static final int OFFSET_BITS = 36;
  private static final long MOST_BYTES = (1L << OFFSET_BITS) - 1;
  private static final long LAST_NUMBER = Long.MAX_VALUE >> OFFSET_BITS;

  // Linux allows a process 65,530 mappings, and a rank may keep twice as many as there are files.
  private static final int MOST_FILES_PER_JOB = 8192;
  private static final int LEAST_MAPPINGS_TO_SWEEP = 64;

  private final int self;
  private final Group members;
  private final Regions regions;
  private final ControlFile control;
  private final Mappings ownByAddress = new Mappings(mapping -> mapping.bytes.address());
  private final @Nullable Mappings[] byRankAndNumber;

  private final ResultCopiers resultCopiers = new ResultCopiers();

  private long lastNumber;
  private int peerMappings;
  private int sweepAt = LEAST_MAPPINGS_TO_SWEEP;

  /**
   * Keeps within the limit that the control file gives.
   *
   * @param self this rank's number among the members, which are the job's ranks on this machine
   */
  public SharedHeap(int self, Group members, Regions regions, ControlFile control) {
    this.self = self;
    this.members = members;
    this.regions = regions;
    this.control = control;
    byRankAndNumber = new Mappings[control.ranks()];
  }

  @Override
  @SuppressWarnings(
      "MustBeClosedChecker") // The mapping owns the arena, and an empty one holds nothing.
  public Optional<MemorySegment> allocate(long bytes) {
    if (bytes <= MOST_PRIVATE_BYTES
        || bytes > MOST_BYTES
        || lastNumber == LAST_NUMBER
        // Other jobs may have filled the file system since this one was given its limit.
        || bytes > regions.freeBytes() / 2
        || !control.tryTakeHeap(charge(bytes))) {
      return Optional.empty();
    }
    long number = ++lastNumber;
    try {
      Arena arena = Arena.ofShared();
      Mapping mapping = new Mapping(number, regions.create(self, number, bytes, arena), arena);
      ownByAddress.add(mapping);
      mappingsOf(self).add(mapping);
      return Optional.of(mapping.bytes);
    } catch (IOException noRoom) {
      discard(number, bytes);
      return Optional.empty();
    }
  }

  @Override
  public @Nullable Copier copierForResult(long bytes) {
    return resultCopiers.next(bytes);
  }

  @Override
  public void free(MemorySegment allocated, boolean mayBeInUse) {
    Mapping mapping = requireNonNull(ownByAddress.floor(allocated.address()));
    mapping.unmap();
    ownByAddress.remove(mapping);
    mappingsOf(self).remove(mapping);
    if (!mayBeInUse) {
      discard(mapping.number, allocated.byteSize());
    }
  }

  @Override
  public long locate(long address) {
    Mapping mapping = ownByAddress.floor(address);
    if (mapping == null || address - mapping.bytes.address() >= mapping.bytes.byteSize()) {
      return PRIVATE;
    }
    return mapping.number << OFFSET_BITS | (address - mapping.bytes.address());
  }

  @Override
  public Span allocationAt(int jobRank, long location, ElementType type) {
    return mapping(members.rankOf(jobRank), location).as(type);
  }

  /** The bytes of the whole allocation that holds a member's location. */
  public MemorySegment bytesAt(int rank, long location) {
    return mapping(rank, location).bytes;
  }

  @Override
  public long offsetOf(long location) {
    return location & MOST_BYTES;
  }

  private Mapping mapping(int rank, long location) {
    long number = location >>> OFFSET_BITS;
    Mapping known = mappingsOf(rank).floor(number);
    return known != null && known.number == number ? known : mapPeers(rank, number);
  }

  @SuppressWarnings(
      "MustBeClosedChecker") // The mapping owns the arena, and an empty one holds nothing.
  private Mapping mapPeers(int rank, long number) {
    if (++peerMappings >= sweepAt) {
      unmapFreed();
    }
    try {
      Arena arena = Arena.ofShared();
      Mapping mapping = new Mapping(number, regions.open(rank, number, arena), arena);
      mappingsOf(rank).add(mapping);
      return mapping;
    } catch (IOException cause) {
      throw new UncheckedIOException(
          new IOException(
              "cannot map the memory of rank %d: %s".formatted(members.jobRank(rank), cause),
              cause));
    }
  }

  private void unmapFreed() {
    peerMappings = 0;
    for (int rank = 0; rank < byRankAndNumber.length; rank++) {
      Mappings mappings = byRankAndNumber[rank];
      if (rank != self && mappings != null) {
        int owner = rank;
        mappings.unmapIf(mapping -> regions.isDiscarded(owner, mapping.number));
        peerMappings += mappings.size();
      }
    }
    sweepAt = Math.max(LEAST_MAPPINGS_TO_SWEEP, 2 * peerMappings);
  }

  private void discard(long number, long bytes) {
    try {
      regions.discard(self, number);
      control.giveBackHeap(charge(bytes));
    } catch (IOException stillMapped) {
      // Some systems refuse that for a mapped file. It stays charged, and goes with the job.
    }
  }

  /** What an allocation takes from the job's limit. The least charge bounds the number of files. */
  private long charge(long bytes) {
    long pages = Math.ceilDiv(bytes, SharedFiles.PAGE_BYTES);
    return Math.max(pages * SharedFiles.PAGE_BYTES, control.heapBytes() / MOST_FILES_PER_JOB);
  }

  private Mappings mappingsOf(int rank) {
    Mappings mappings = byRankAndNumber[rank];
    if (mappings == null) {
      mappings = new Mappings(mapping -> mapping.number);
      byRankAndNumber[rank] = mappings;
    }
    return mappings;
  }
}
