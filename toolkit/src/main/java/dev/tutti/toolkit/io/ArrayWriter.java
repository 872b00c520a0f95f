package dev.tutti.toolkit.io;

import dev.tutti.Op;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Call;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Collectively writes an array into a file that rank 0 has made, and that holds the header. */
public final class ArrayWriter {
  private ArrayWriter() {}

  /**
   * Leaves it to the system when the bytes reach the disk.
   *
   * @param subject what errors call the file
   */
  public static void write(Call call, Path subject, Path file, byte[] header, GridArray array)
      throws IOException {
    var _ = writePart(call, subject, file, header, array, null);
  }

  /** Forces the file to disk, and returns its size and the CRC-32 of what was to be written. */
  public static Checksum writeDurably(Call call, Path file, byte[] header, GridArray array)
      throws IOException {
    PartialCrc crc = new PartialCrc();
    if (call.comm().isRoot()) {
      crc.add(ByteBuffer.wrap(header), 0);
    }
    long size = writePart(call, file, file, header, array, crc);
    return new Checksum(size, call.comm().allreduce(crc.valueIn(size), Op.BIT_XOR));
  }

  private static long writePart(
      Call call, Path subject, Path file, byte[] header, GridArray array, @Nullable PartialCrc crc)
      throws IOException {
    FileLayout layout =
        new FileLayout(
            array.data().type(),
            array.layout().shape(),
            ByteOrder.LITTLE_ENDIAN,
            false,
            header.length);
    return call.together(
        subject,
        () -> {
          try (FileChannel channel = SharedFile.open(call.comm(), file, StandardOpenOption.WRITE)) {
            new FilePart(layout, array).write(channel, crc);
            if (crc != null) {
              channel.force(true);
            }
          }
          return layout.end();
        });
  }
}
