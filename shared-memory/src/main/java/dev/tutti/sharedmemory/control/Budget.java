package dev.tutti.sharedmemory.control;

import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.spi.ByteSize;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Shares a job's space on one machine between its channels, as if every rank talked to every other.
 * A wrong setting or too little space is an {@link IllegalArgumentException}.
 */
public final class Budget {
  public static final String CORES_SETTING = "tutti.shm.cores";
  public static final String SETTING = "tutti.shm.budget";
  public static final String HEAP_SETTING = "tutti.shm.heap";

  private static final long LEAST_DEFAULT_BYTES = 32L << 20;
  private static final long DEFAULT_BYTES_PER_RANK = 8L << 20;

  private final ChannelSizes sizes;
  private final int ranks;
  private final long channels;
  private final long leastBytes;

  public Budget(ChannelSizes sizes, int ranks) {
    this.sizes = sizes;
    this.ranks = ranks;
    this.channels = (long) ranks * (ranks - 1);
    this.leastBytes =
        ControlFile.fileBytes(ranks)
            + Math.min(channels, Long.MAX_VALUE / 2 / sizes.leastBytes()) * sizes.leastBytes();
  }

  /**
   * The size of each channel. Unless the least size needs more, the job leaves half of the free
   * space to others.
   */
  public int channelBytes(@Nullable String setting, long freeBytes, Path place) {
    long wantedBytes =
        setting == null
            ? Math.max(LEAST_DEFAULT_BYTES, ranks * DEFAULT_BYTES_PER_RANK)
            : ByteSize.parse(SETTING + " for " + ranks + " ranks", setting, leastBytes);
    if (freeBytes < leastBytes) {
      throw new IllegalArgumentException(
          ("%d ranks need %s in %s, but %s is free; make room (in Docker, with --shm-size),"
                  + " run fewer ranks, or name another place with -Dtutti.dir=FOLDER")
              .formatted(ranks, ByteSize.format(leastBytes), place, ByteSize.format(freeBytes)));
    }
    long channelsBytes = Math.min(wantedBytes, freeBytes / 2) - ControlFile.fileBytes(ranks);
    return sizes.fit(channelsBytes / Math.max(1, channels));
  }

  /**
   * How much shared memory the ranks may allocate. By default it is half of what the channels leave
   * free, but none on a disk, which would be written to as the program computes.
   */
  public long heapBytes(
      @Nullable String setting, int channelBytes, long freeBytes, boolean isInMemory) {
    long leftBytes =
        Math.max(0, freeBytes - ControlFile.fileBytes(ranks) - channels * channelBytes);
    if (setting != null) {
      return Math.min(leftBytes, ByteSize.parse(HEAP_SETTING, setting, 0));
    }
    return isInMemory ? leftBytes / 2 : 0;
  }
}
