package dev.tutti.sharedmemory.channel;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tutti.spi.ByteSize;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes and maps the files that processes share. */
public final class SharedFiles {
  /** The unit in which files take space. */
  public static final int PAGE_BYTES = 4096;

  private static final byte[] ZEROS = new byte[64 * 1024];

  private SharedFiles() {}

  /**
   * Makes a file of zeros. They are really written, because a mapped page that the file system
   * cannot back kills the process that touches it.
   */
  public static void reserve(Path file, long bytes) throws IOException {
    // Unlike a FileChannel, this stream is not closed by an interrupt.
    try (OutputStream out = new FileOutputStream(Files.createFile(file).toFile())) {
      for (long left = bytes; left > 0; left -= ZEROS.length) {
        out.write(ZEROS, 0, (int) Math.min(left, ZEROS.length));
      }
    } catch (IOException cause) {
      throw cannotReserve(bytes, file, cause);
    }
  }

  /** Adds the remedies to a failure to write so many bytes. */
  public static IOException cannotReserve(long bytes, Path place, IOException cause) {
    return new IOException(
        ("cannot reserve %s for %s (%s); make room (in Docker, with --shm-size),"
                + " lower tutti.shm.budget, or name another place with -Dtutti.dir=FOLDER")
            .formatted(ByteSize.format(bytes), place, cause.getMessage()),
        cause);
  }

  /** Maps a whole file until the arena closes. */
  public static MemorySegment map(Path file, Arena arena) throws IOException {
    return Uninterrupted.call(() -> {
      try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
        return channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), arena);
      }
    });
  }
}
