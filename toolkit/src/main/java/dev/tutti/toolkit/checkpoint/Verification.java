package dev.tutti.toolkit.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.partition.Partition;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.io.Checksum;
import dev.tutti.toolkit.io.FilePart;
import dev.tutti.toolkit.io.PartialCrc;
import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/**
 * Collectively compares a checkpoint's files with its manifest. Each rank reads a share of each.
 */
final class Verification {
  private static final int BLOCK_BYTES = 512 << 10;

  private Verification() {}

  /** The files of a manifest of another format are not looked at. */
  static Manifest verify(Call call, Path checkpoint) throws IOException {
    Path list = checkpoint.resolve(Manifest.FILE);
    String text = call.fromRoot(list, () -> Files.readString(list, ISO_8859_1));
    Manifest manifest = call.together(list, () -> Manifest.parse(text));
    for (Map.Entry<String, Checksum> entry : manifest.files().entrySet()) {
      Path file = checkpoint.resolve(entry.getKey());
      Checksum saved = entry.getValue();
      int share = call.together(file, () -> crcOfShare(call.comm(), file, saved.size()));
      int crc = call.comm().allreduce(share, Op.BIT_XOR);
      if (crc != saved.crc()) {
        throw new IOException(
            "%s: its CRC-32 is %08x, but was %08x when it was saved"
                .formatted(file, crc, saved.crc()));
      }
    }
    return manifest;
  }

  private static int crcOfShare(Communicator comm, Path file, long size) throws IOException {
    Partition blocks = Partition.balanced(Math.ceilDiv(size, BLOCK_BYTES), comm.size());
    long start = blocks.start(comm.rank()) * BLOCK_BYTES;
    long end = Math.min(size, start + blocks.count(comm.rank()) * BLOCK_BYTES);
    PartialCrc crc = new PartialCrc();
    try (FileChannel channel = SharedFile.open(comm, file, StandardOpenOption.READ);
        Arena arena = Arena.ofConfined()) {
      if (channel.size() != size) {
        throw new IOException(
            "it has %d bytes, but had %d when it was saved".formatted(channel.size(), size));
      }
      ByteBuffer block = arena.allocate(Math.clamp(end - start, 0, BLOCK_BYTES)).asByteBuffer();
      for (long position = start; position < end; position += BLOCK_BYTES) {
        FilePart.readFully(
            channel, block.clear().limit((int) Math.min(BLOCK_BYTES, end - position)), position);
        crc.add(block.flip(), position);
      }
    }
    return crc.valueIn(size);
  }
}
