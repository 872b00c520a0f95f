package dev.tutti.mpi.host;

import dev.tutti.mpi.binding.Libc;
import dev.tutti.sharedmemory.channel.Regions;
import dev.tutti.sharedmemory.channel.SharedFiles;
import dev.tutti.sharedmemory.channel.Uninterrupted;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * Regions in one sparse file for each rank of a host. All ranks hold all the files open, and their
 * names are gone, so the system frees them when the last rank ends, however it ends.
 *
 * <p>Region k starts k * 64 GiB into its owner's file, with a page that holds its length.
 *
 * @param first the k of the region that has number 0 here
 */
record UnnamedRegions(List<FileChannel> files, Path directory, long first) implements Regions {
  private static final int SLOT_BITS = 36;
  private static final long SLOTS = Long.MAX_VALUE >> SLOT_BITS;
  private static final int HEADER_BYTES = SharedFiles.PAGE_BYTES;
  private static final int ZEROS_BYTES = 64 << 10;

  /** Those of the same files that come after so many of these. */
  UnnamedRegions after(long regions) {
    return new UnnamedRegions(files, directory, first + regions);
  }

  @Override
  public MemorySegment create(int owner, long number, long bytes, Arena arena) throws IOException {
    if (first + number >= SLOTS || HEADER_BYTES + bytes > 1L << SLOT_BITS) {
      throw new IOException("there is no place for region %d of %d bytes".formatted(number, bytes));
    }
    FileChannel file = files.get(owner);
    long start = start(number);
    try {
      return Uninterrupted.call(() -> {
        // A mapped page that the file system cannot back would kill the process that touches it.
        file.write(ByteBuffer.allocate(Long.BYTES).putLong(0, bytes), start);
        ByteBuffer zeros = ByteBuffer.allocate(ZEROS_BYTES);
        for (long done = 0; done < bytes; ) {
          zeros.clear().limit((int) Math.min(ZEROS_BYTES, bytes - done));
          done += file.write(zeros, start + HEADER_BYTES + done);
        }
        return file.map(FileChannel.MapMode.READ_WRITE, start + HEADER_BYTES, bytes, arena);
      });
    } catch (IOException cause) {
      throw SharedFiles.cannotReserve(bytes, directory, cause);
    }
  }

  @Override
  public MemorySegment open(int owner, long number, Arena arena) throws IOException {
    FileChannel file = files.get(owner);
    long start = start(number);
    return Uninterrupted.call(() ->
        file.map(FileChannel.MapMode.READ_WRITE, start + HEADER_BYTES, length(file, start), arena));
  }

  @Override
  public void discard(int owner, long number) throws IOException {
    FileChannel file = files.get(owner);
    long start = start(number);
    boolean isFreed =
        Uninterrupted.call(() -> {
          try (Arena arena = Arena.ofConfined()) {
            long bytes = HEADER_BYTES + length(file, start);
            return Libc.removePages(file.map(FileChannel.MapMode.READ_WRITE, start, bytes, arena));
          }
        });
    if (!isFreed) {
      throw new IOException("cannot free part of a file in " + directory);
    }
  }

  @Override
  public boolean isDiscarded(int owner, long number) {
    try {
      return Uninterrupted.call(() -> length(files.get(owner), start(number))) == 0;
    } catch (IOException unknown) {
      return false;
    }
  }

  @Override
  public long freeBytes() {
    return directory.toFile().getUsableSpace();
  }

  private long start(long number) {
    return Math.min(first + number, SLOTS) << SLOT_BITS;
  }

  /** It is 0 where nothing was written, or the page has been freed. */
  private static long length(FileChannel file, long start) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(Long.BYTES);
    file.read(header, start);
    return header.getLong(0);
  }
}
