package dev.tutti.sharedmemory.control;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.sharedmemory.channel.SharedFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;

/**
 * The state of every rank, and which channels exist. The launcher makes it before any rank starts.
 * Fields are ints in the machine's byte order, unless their size is given.
 *
 * <pre>
 *   0 +------------------------------------------------+
 *     | magic | version | ranks | channel bytes        |
 *  16 | is crowded                                     |
 *  24 | heap bytes (8) | heap bytes taken (8)          |
 * 128 +------------------------------------------------+
 *     | one record for each rank, padded to 128 bytes: |
 *     |    0 last session opened                       |  written by the rank
 *     |    4 last session finished                     |  written by the rank
 *     |    8 has exited                                |  written by the launcher
 *     |   12 number of channels to this rank           |  raised by their sources
 *     |   16 one bit for each source of such a channel |  set by that source
 *     +------------------------------------------------+
 * </pre>
 */
public final class ControlFile {
  private static final String NAME = "control";
  private static final int MAGIC = 0x54555454;
  private static final int VERSION = 2;
  private static final int BLOCK_BYTES = 128;

  private static final long MAGIC_OFFSET = 0;
  private static final long VERSION_OFFSET = 4;
  private static final long RANKS_OFFSET = 8;
  private static final long CHANNEL_BYTES_OFFSET = 12;
  private static final long CROWDED_OFFSET = 16;
  private static final long HEAP_BYTES_OFFSET = 24;
  private static final long HEAP_TAKEN_OFFSET = 32;

  private static final long OPENED_OFFSET = 0;
  private static final long FINISHED_OFFSET = 4;
  private static final long EXITED_OFFSET = 8;
  private static final long CHANNEL_COUNT_OFFSET = 12;
  private static final long SOURCES_OFFSET = 16;

  private static final VarHandle INT = JAVA_INT.varHandle().withInvokeExactBehavior();
  private static final VarHandle LONG = JAVA_LONG.varHandle().withInvokeExactBehavior();

  private final MemorySegment file;
  private final int ranks;
  private final long recordBytes;

  private ControlFile(MemorySegment file, int ranks) {
    this.file = file;
    this.ranks = ranks;
    this.recordBytes = recordBytes(ranks);
  }

  /** Makes a job's control file, and maps it until the arena closes. */
  public static ControlFile create(Path directory, int ranks, int channelBytes, Arena arena)
      throws IOException {
    Path path = directory.resolve(NAME);
    SharedFiles.reserve(path, fileBytes(ranks));
    ControlFile control = new ControlFile(SharedFiles.map(path, arena), ranks);
    control.set(VERSION_OFFSET, VERSION);
    control.set(RANKS_OFFSET, ranks);
    control.set(CHANNEL_BYTES_OFFSET, channelBytes);
    control.set(MAGIC_OFFSET, MAGIC);
    return control;
  }

  /** Maps the control file of a job of so many ranks, until the arena closes. */
  public static ControlFile open(Path directory, int ranks, Arena arena) throws IOException {
    Path path = directory.resolve(NAME);
    ControlFile control = new ControlFile(SharedFiles.map(path, arena), ranks);
    if (control.file.byteSize() < BLOCK_BYTES || control.get(MAGIC_OFFSET) != MAGIC) {
      throw new IOException(path + " is not a control file");
    }
    if (control.get(VERSION_OFFSET) != VERSION) {
      throw new IOException(
          "%s has version %d, not %d; give the launcher and the ranks the same release of Tutti"
              .formatted(path, control.get(VERSION_OFFSET), VERSION));
    }
    if (control.get(RANKS_OFFSET) != ranks) {
      throw new IOException(
          "%s is for %d ranks, not %d".formatted(path, control.get(RANKS_OFFSET), ranks));
    }
    return control;
  }

  public static long fileBytes(int ranks) {
    return roundUp(BLOCK_BYTES + ranks * recordBytes(ranks), SharedFiles.PAGE_BYTES);
  }

  /** The number of ranks in the job. */
  public int ranks() {
    return ranks;
  }

  /** The most that one channel may take. */
  public int channelBytes() {
    return get(CHANNEL_BYTES_OFFSET);
  }

  /** Notes, before any rank starts, that there are more ranks than cores. */
  public void markCrowded() {
    set(CROWDED_OFFSET, 1);
  }

  /** Whether there are more ranks than cores. */
  public boolean isCrowded() {
    return get(CROWDED_OFFSET) != 0;
  }

  /** Sets, before any rank starts, how much shared memory the ranks may allocate together. */
  public void grantHeap(long bytes) {
    LONG.setRelease(file, HEAP_BYTES_OFFSET, bytes);
  }

  /** How much shared memory the ranks may allocate together. */
  public long heapBytes() {
    return (long) LONG.getAcquire(file, HEAP_BYTES_OFFSET);
  }

  /** Takes some of the {@link #heapBytes}, if so many are left. */
  public boolean tryTakeHeap(long bytes) {
    long taken;
    do {
      taken = (long) LONG.getAcquire(file, HEAP_TAKEN_OFFSET);
      if (bytes > heapBytes() - taken) {
        return false;
      }
    } while (!(boolean) LONG.compareAndSet(file, HEAP_TAKEN_OFFSET, taken, taken + bytes));
    return true;
  }

  /** Gives back what {@link #tryTakeHeap} took. */
  public void giveBackHeap(long bytes) {
    long unusedTaken = (long) LONG.getAndAdd(file, HEAP_TAKEN_OFFSET, -bytes);
  }

  /** Notes that a rank is in the session after the last one it finished. */
  public void markOpen(int rank) {
    set(record(rank) + OPENED_OFFSET, lastFinishedSession(rank) + 1);
  }

  /** Notes that a rank has finished a session. */
  public void markFinished(int rank, int session) {
    set(record(rank) + FINISHED_OFFSET, session);
  }

  /** Notes that a rank's process has ended. */
  public void markExited(int rank) {
    set(record(rank) + EXITED_OFFSET, 1);
  }

  /** Whether a rank has opened a session and not finished it. */
  public boolean isOpen(int rank) {
    return get(record(rank) + OPENED_OFFSET) > lastFinishedSession(rank);
  }

  /** Whether a rank's process has ended. */
  public boolean hasExited(int rank) {
    return get(record(rank) + EXITED_OFFSET) != 0;
  }

  /** Whether a rank has finished a session, or has exited and so never will. */
  public boolean hasLeft(int rank, int session) {
    return lastFinishedSession(rank) >= session || hasExited(rank);
  }

  /** Tells the destination that a channel is ready to be opened. */
  public void announceChannel(int source, int destination) {
    int unusedBits = (int) INT.getAndBitwiseOr(file, sourceWord(source, destination), 1 << source);
    int unusedCount = (int) INT.getAndAdd(file, record(destination) + CHANNEL_COUNT_OFFSET, 1);
  }

  /** How many channels to a rank have been announced. {@link #hasChannel} knows of them all. */
  public int channelCount(int destination) {
    return get(record(destination) + CHANNEL_COUNT_OFFSET);
  }

  /** Whether a channel has been announced. */
  public boolean hasChannel(int source, int destination) {
    return (get(sourceWord(source, destination)) & (1 << source)) != 0;
  }

  private int lastFinishedSession(int rank) {
    return get(record(rank) + FINISHED_OFFSET);
  }

  private long sourceWord(int source, int destination) {
    return record(destination) + SOURCES_OFFSET + (long) (source / Integer.SIZE) * Integer.BYTES;
  }

  private long record(int rank) {
    return BLOCK_BYTES + rank * recordBytes;
  }

  private int get(long offset) {
    return (int) INT.getAcquire(file, offset);
  }

  private void set(long offset, int value) {
    INT.setRelease(file, offset, value);
  }

  private static long recordBytes(int ranks) {
    return roundUp(SOURCES_OFFSET + Math.ceilDiv(ranks, Byte.SIZE), BLOCK_BYTES);
  }

  private static long roundUp(long bytes, int unitBytes) {
    return Math.ceilDiv(bytes, unitBytes) * unitBytes;
  }
}
