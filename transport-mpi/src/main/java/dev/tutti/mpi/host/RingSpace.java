package dev.tutti.mpi.host;

import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.control.Budget;
import dev.tutti.sharedmemory.ring.RingChannels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The place in which this host's ranks would share memory, and how they would divide it. */
public record RingSpace(Path directory) {
  private static final Path USUAL = Path.of("/dev/shm");

  // Smaller rings would be slower than MPI.
  private static final ChannelSizes SIZES =
      new ChannelSizes(16 << 10, RingChannels.SIZES.mostBytes(), RingChannels.SIZES.stepBytes());

  /** The size of each ring, and the most that the ranks may allocate together. */
  public record Division(int ringBytes, long heapBytes) {}

  /**
   * On a cluster, {@code tutti.dir} is mostly a disk that all hosts see, which is of no use here.
   */
  public static RingSpace ofThisProcess() {
    String chosen = System.getProperty("tutti.dir");
    return new RingSpace(chosen != null && isInMemory(Path.of(chosen)) ? Path.of(chosen) : USUAL);
  }

  /** Divides what is free now, or says in the exception why so many ranks cannot have rings. */
  public Division divide(int ranks) throws IOException {
    requireMemory();
    long freeBytes = directory.toFile().getUsableSpace();
    Budget budget = new Budget(SIZES, ranks);
    try {
      int ringBytes = budget.channelBytes(System.getProperty(Budget.SETTING), freeBytes, directory);
      String heap = System.getProperty(Budget.HEAP_SETTING);
      return new Division(
          ringBytes, budget.heapBytes(heap, ringBytes, freeBytes, /* isInMemory= */ true));
    } catch (IllegalArgumentException refused) {
      throw new IOException(refused.getMessage(), refused);
    }
  }

  void requireMemory() throws IOException {
    if (!isInMemory(directory)) {
      throw new IOException(directory + " is not a tmpfs; name one with -Dtutti.dir=FOLDER");
    }
  }

  public static boolean isInMemory(Path directory) {
    try {
      return Files.getFileStore(directory).type().equals("tmpfs");
    } catch (IOException absent) {
      return false;
    }
  }
}
