package dev.tutti.sharedmemory.channel;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file for each region, named {@code KIND-OWNER-NUMBER}, in a directory that a launcher removes.
 */
public record RegionFiles(Path directory, String kind) implements Regions {
  @Override
  public MemorySegment create(int owner, long number, long bytes, Arena arena) throws IOException {
    SharedFiles.reserve(file(owner, number), bytes);
    return open(owner, number, arena);
  }

  @Override
  public MemorySegment open(int owner, long number, Arena arena) throws IOException {
    return SharedFiles.map(file(owner, number), arena);
  }

  @Override
  public void discard(int owner, long number) throws IOException {
    try (RandomAccessFile contents = new RandomAccessFile(file(owner, number).toFile(), "rw")) {
      contents.setLength(0);
    }
    Files.delete(file(owner, number));
  }

  @Override
  public boolean isDiscarded(int owner, long number) {
    return Files.notExists(file(owner, number));
  }

  @Override
  public long freeBytes() {
    return directory.toFile().getUsableSpace();
  }

  private Path file(int owner, long number) {
    return directory.resolve(kind + "-" + owner + "-" + number);
  }
}
