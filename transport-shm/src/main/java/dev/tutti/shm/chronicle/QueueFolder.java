package dev.tutti.shm.chronicle;

import static dev.tutti.sharedmemory.channel.SharedFiles.PAGE_BYTES;

import dev.tutti.sharedmemory.channel.SharedFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.IntSupplier;
import net.openhft.chronicle.bytes.SyncMode;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.RollCycle;
import net.openhft.chronicle.queue.RollCycles;
import net.openhft.chronicle.queue.impl.single.PrecreatedFiles;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;

/**
 * The files of one channel's queue. Chronicle rolls to a new file, or cycle, by time only, so each
 * queue gets a clock that shows the start of whichever cycle its owner wants.
 */
final class QueueFolder {
  private static final int INDEX_COUNT = 32;
  private static final int INDEX_SPACING = 64;

  /** As many as a file's index can hold. */
  static final int MAX_FRAMES_PER_FILE = INDEX_COUNT * INDEX_COUNT * INDEX_SPACING;

  // A reader that tires of a writer stopped in the middle of a roll would discard the new file.
  private static final long PATIENCE_MILLIS = Duration.ofDays(365).toMillis();

  private static final RollCycle ROLL_CYCLE = RollCycles.FIVE_MINUTELY;
  private static final DateTimeFormatter FILE_NAME =
      DateTimeFormatter.ofPattern(ROLL_CYCLE.format()).withZone(ZoneOffset.UTC);

  private final Path path;
  private final Path acknowledgementFile;
  private final int fileBytes;

  QueueFolder(Path path, int fileBytes) {
    this.path = path;
    this.acknowledgementFile = path.resolve("acknowledgement");
    this.fileBytes = fileBytes;
  }

  int fileBytes() {
    return fileBytes;
  }

  /** Makes the folder, and reserves every page that an empty queue touches. */
  void create() throws IOException {
    Files.createDirectory(path);
    SharedFiles.reserve(acknowledgementFile, PAGE_BYTES);
    SharedFiles.reserve(path.resolve(SingleChronicleQueue.QUEUE_METADATA_FILE), PAGE_BYTES);
    reserveCycle(0);
  }

  /** Makes the file that Chronicle adopts for a cycle, in place of a sparse one of its own. */
  void reserveCycle(int cycle) throws IOException {
    Path file = PrecreatedFiles.preCreatedFile(cycleFile(cycle).toFile()).toPath();
    SharedFiles.reserve(file, fileBytes);
    // Chronicle also maps an overlap, which stays untouched. To add it, it would lock the file.
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(2L * fileBytes);
    }
  }

  void deleteCycle(int cycle) throws IOException {
    Files.delete(cycleFile(cycle));
  }

  Acknowledgement mapAcknowledgement(Arena arena) throws IOException {
    return new Acknowledgement(SharedFiles.map(acknowledgementFile, arena));
  }

  ChronicleQueue openQueue(IntSupplier cycle) {
    return SingleChronicleQueueBuilder.binary(path)
        .rollCycle(ROLL_CYCLE)
        .timeProvider(() -> startMillis(cycle.getAsInt()))
        .forceDirectoryListingRefreshIntervalMs(Long.MAX_VALUE)
        .timeoutMS(PATIENCE_MILLIS)
        .blockSize(fileBytes)
        .indexCount(INDEX_COUNT)
        .indexSpacing(INDEX_SPACING)
        .syncMode(SyncMode.NONE)
        .checkInterrupts(false)
        .build();
  }

  private Path cycleFile(int cycle) {
    return path.resolve(
        FILE_NAME.format(Instant.ofEpochMilli(startMillis(cycle))) + SingleChronicleQueue.SUFFIX);
  }

  private static long startMillis(int cycle) {
    return (long) cycle * ROLL_CYCLE.lengthInMillis();
  }
}
