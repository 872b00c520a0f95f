package dev.tutti.sharedmemory.heap;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.sharedmemory.channel.SharedFiles;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.copy.ResultCopiers;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rank's view of the job's shared memory. Each allocation is a file, which a peer maps when it
 * first hears of it. A location is the allocation's number, which is never reused, and an offset.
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
  private final Path directory;
  private final ControlFile control;
  private final Mappings ownByAddress = new Mappings(mapping -> mapping.bytes.address());
  private final @Nullable Mappings[] byRankAndNumber;

  private final ResultCopiers resultCopiers = new ResultCopiers();

  private long lastNumber;
  private int peerMappings;
  private int sweepAt = LEAST_MAPPINGS_TO_SWEEP;

  /** Keeps its files in the job's directory, within the limit that the control file gives. */
  public SharedHeap(int self, Path directory, ControlFile control) {
    this.self = self;
    this.directory = directory;
    this.control = control;
    byRankAndNumber = new Mappings[control.ranks()];
  }

  @Override
  public Optional<MemorySegment> allocate(long bytes) {
    if (bytes <= MOST_PRIVATE_BYTES
        || bytes > MOST_BYTES
        || lastNumber == LAST_NUMBER
        // Other jobs may have filled the file system since this one was given its limit.
        || bytes > directory.toFile().getUsableSpace() / 2
        || !control.tryTakeHeap(charge(bytes))) {
      return Optional.empty();
    }
    Path file = file(self, ++lastNumber);
    try {
      SharedFiles.reserve(file, bytes);
      Mapping mapping = new Mapping(lastNumber, file);
      ownByAddress.add(mapping);
      mappingsOf(self).add(mapping);
      return Optional.of(mapping.bytes);
    } catch (IOException noRoom) {
      discard(file, bytes);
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
      discard(mapping.file, allocated.byteSize());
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
  public Span allocationAt(int rank, long location, ElementType type) {
    return mapping(rank, location).as(type);
  }

  /** The bytes of the whole allocation that holds a location. */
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

  private Mapping mapPeers(int rank, long number) {
    if (++peerMappings >= sweepAt) {
      unmapFreed();
    }
    try {
      Mapping mapping = new Mapping(number, file(rank, number));
      mappingsOf(rank).add(mapping);
      return mapping;
    } catch (IOException cause) {
      throw new UncheckedIOException(
          new IOException("cannot map the memory of rank %d: %s".formatted(rank, cause), cause));
    }
  }

  private void unmapFreed() {
    peerMappings = 0;
    for (int rank = 0; rank < byRankAndNumber.length; rank++) {
      Mappings mappings = byRankAndNumber[rank];
      if (rank != self && mappings != null) {
        mappings.unmapIf(mapping -> Files.notExists(mapping.file));
        peerMappings += mappings.size();
      }
    }
    sweepAt = Math.max(LEAST_MAPPINGS_TO_SWEEP, 2 * peerMappings);
  }

  /** Emptying the file frees its pages at once, though peers still have it mapped. */
  private void discard(Path file, long bytes) {
    try {
      try (RandomAccessFile contents = new RandomAccessFile(file.toFile(), "rw")) {
        contents.setLength(0);
      }
      Files.delete(file);
      control.giveBackHeap(charge(bytes));
    } catch (IOException stillMapped) {
      // Some systems refuse both for a mapped file. It stays charged, and goes with the job.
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

  private Path file(int rank, long number) {
    return directory.resolve("heap-" + rank + "-" + number);
  }
}
