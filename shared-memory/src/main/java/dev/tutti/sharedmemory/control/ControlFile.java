package dev.tutti.sharedmemory.control;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tutti.sharedmemory.channel.SharedFiles;
import dev.tutti.sharedmemory.channel.SharedWords;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;

/**
 * The state of every rank of a machine, and which channels exist. It is made before any rank uses
 * it. Fields are longs in the machine's byte order, but for the first two, which are ints.
 *
 * <pre>
 *   0 +------------------------------------------------+
 *     | magic, version | ranks | channel bytes         |
 *  24 | is crowded | heap bytes | heap bytes taken     |
 *  48 | has long sleeps                                |
 * 128 +------------------------------------------------+
 *     | one record for each rank, padded to 128 bytes: |
 *     |    0 last session opened                       |  written by the rank
 *     |    8 last session finished                     |  written by the rank
 *     |   16 has exited                                |  written by it or the launcher
 *     |   24 is asleep                                 |  set by the rank, cleared by a peer
 *     |   32 number of channels to this rank           |  raised by their sources
 *     |   40 one bit for each source of such a channel |  set by that source
 *     +------------------------------------------------+
 * </pre>
 */
public final class ControlFile {
  /** The value of a sleeping rank's flag. */
  public static final int ASLEEP = 1;

  private static final String NAME = "control";
  private static final int MAGIC = 0x54555454;
  private static final int VERSION = 3;
  private static final int BLOCK_BYTES = 128;

  private static final long MAGIC_OFFSET = 0;
  private static final long VERSION_OFFSET = 4;
  private static final long RANKS_OFFSET = 8;
  private static final long CHANNEL_BYTES_OFFSET = 16;
  private static final long CROWDED_OFFSET = 24;
  private static final long HEAP_BYTES_OFFSET = 32;
  private static final long HEAP_TAKEN_OFFSET = 40;
  private static final long LONG_SLEEPS_OFFSET = 48;

  private static final long OPENED_OFFSET = 0;
  private static final long FINISHED_OFFSET = 8;
  private static final long EXITED_OFFSET = 16;
  private static final long SLEEP_OFFSET = 24;
  private static final long CHANNEL_COUNT_OFFSET = 32;
  private static final long SOURCES_OFFSET = 40;

  private static final VarHandle LONG = JAVA_LONG.varHandle().withInvokeExactBehavior();

  private final MemorySegment file;
  private final SharedWords words;
  private final int ranks;
  private final long recordBytes;

  private ControlFile(MemorySegment file, int ranks) {
    this.file = file;
    this.words = new SharedWords(file);
    this.ranks = ranks;
    this.recordBytes = recordBytes(ranks);
  }

  /** Makes a job's control file, and maps it until the arena closes. */
  public static ControlFile create(Path directory, int ranks, int channelBytes, Arena arena)
      throws IOException {
    Path path = directory.resolve(NAME);
    SharedFiles.reserve(path, fileBytes(ranks));
    return create(SharedFiles.map(path, arena), ranks, channelBytes);
  }

  /** Makes one in {@link #fileBytes} of zeros. */
  public static ControlFile create(MemorySegment memory, int ranks, int channelBytes) {
    ControlFile control = new ControlFile(memory, ranks);
    control.file.set(JAVA_INT, VERSION_OFFSET, VERSION);
    control.set(RANKS_OFFSET, ranks);
    control.set(CHANNEL_BYTES_OFFSET, channelBytes);
    control.file.set(JAVA_INT, MAGIC_OFFSET, MAGIC);
    return control;
  }

  /** Maps the control file of a job of so many ranks, until the arena closes. */
  public static ControlFile open(Path directory, int ranks, Arena arena) throws IOException {
    Path path = directory.resolve(NAME);
    return open(SharedFiles.map(path, arena), ranks, path);
  }

  /** Takes one that is mapped already. The path serves only for errors. */
  public static ControlFile open(MemorySegment memory, int ranks, Path path) throws IOException {
    ControlFile control = new ControlFile(memory, ranks);
    if (control.file.byteSize() < BLOCK_BYTES
        || control.file.get(JAVA_INT, MAGIC_OFFSET) != MAGIC) {
      throw new IOException(path + " is not a control file");
    }
    int version = control.file.get(JAVA_INT, VERSION_OFFSET);
    if (version != VERSION) {
      throw new IOException(
          "%s has version %d, not %d; give the launcher and the ranks the same release of Tutti"
              .formatted(path, version, VERSION));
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

  /** The number of ranks on the machine. */
  public int ranks() {
    return ranks;
  }

  /** The most that one channel may take. */
  public int channelBytes() {
    return (int) get(CHANNEL_BYTES_OFFSET);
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
    set(HEAP_BYTES_OFFSET, bytes);
  }

  /** How much shared memory the ranks may allocate together. */
  public long heapBytes() {
    return get(HEAP_BYTES_OFFSET);
  }

  /** Takes some of the {@link #heapBytes}, if so many are left. */
  public boolean tryTakeHeap(long bytes) {
    long taken;
    do {
      taken = get(HEAP_TAKEN_OFFSET);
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

  /** Notes that some rank has slept for so long that waking it is worth preparing for. */
  public void markLongSleeps() {
    set(LONG_SLEEPS_OFFSET, 1);
  }

  public boolean hasLongSleeps() {
    return get(LONG_SLEEPS_OFFSET) != 0;
  }

  /** Says that a rank is about to sleep, or is to wake, before any later load. */
  public void setAsleep(int rank, boolean isAsleep) {
    set(record(rank) + SLEEP_OFFSET, isAsleep ? ASLEEP : 0);
    VarHandle.fullFence();
  }

  /** Whether a rank has announced a sleep that no peer has ended. It may have found work since. */
  public boolean isAsleep(int rank) {
    return get(record(rank) + SLEEP_OFFSET) != 0;
  }

  /** The address of that flag, which a little-endian machine can also read as an int. */
  public long asleepAddress(int rank) {
    return file.address() + record(rank) + SLEEP_OFFSET;
  }

  /** Tells the destination that a channel is ready to be opened. */
  public void announceChannel(int source, int destination) {
    long unusedBits =
        (long) LONG.getAndBitwiseOr(file, sourceWord(source, destination), 1L << source);
    long unusedCount = (long) LONG.getAndAdd(file, record(destination) + CHANNEL_COUNT_OFFSET, 1L);
  }

  /** How many channels to a rank have been announced. {@link #hasChannel} knows of them all. */
  public int channelCount(int destination) {
    return (int) get(record(destination) + CHANNEL_COUNT_OFFSET);
  }

  /** Whether a channel has been announced. */
  public boolean hasChannel(int source, int destination) {
    return (get(sourceWord(source, destination)) & (1L << source)) != 0;
  }

  private long lastFinishedSession(int rank) {
    return get(record(rank) + FINISHED_OFFSET);
  }

  private long sourceWord(int source, int destination) {
    return record(destination) + SOURCES_OFFSET + (long) (source / Long.SIZE) * Long.BYTES;
  }

  private long record(int rank) {
    return BLOCK_BYTES + rank * recordBytes;
  }

  private long get(long offset) {
    return words.getAcquire(offset);
  }

  private void set(long offset, long value) {
    words.setRelease(offset, value);
  }

  private static long recordBytes(int ranks) {
    return roundUp(
        SOURCES_OFFSET + (long) Math.ceilDiv(ranks, Long.SIZE) * Long.BYTES, BLOCK_BYTES);
  }

  private static long roundUp(long bytes, int unitBytes) {
    return Math.ceilDiv(bytes, unitBytes) * unitBytes;
  }
}
