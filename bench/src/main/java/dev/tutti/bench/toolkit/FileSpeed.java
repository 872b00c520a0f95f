package dev.tutti.bench.toolkit;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.bench.report.Table;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.file.ArrayFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/**
 * Writes and reads 512 MiB of doubles, against one process that streams an array through a buffer.
 * Each write makes a new file, and neither side forces it to disk.
 */
final class FileSpeed {
  private static final long[] SHAPE = {256, 512, 512};
  private static final int BUFFER_ELEMENTS = 64 << 10;

  private FileSpeed() {}

  static void measure(Communicator comm, Table table, Path parent) throws Exception {
    Path folder =
        Path.of(
            comm.broadcastString(
                comm.isRoot() ? Files.createTempDirectory(parent, "tutti-files").toString() : null,
                0));
    Path ours = folder.resolve("ours.npy");
    Path theirs = folder.resolve("theirs");
    double[] whole = new double[comm.isRoot() ? (int) (SHAPE[0] * SHAPE[1] * SHAPE[2]) : 0];
    Arrays.fill(whole, 1);
    try {
      for (int axis = 0; axis < SHAPE.length; axis++) {
        GridArray array = ArrayLayout.split(comm, SHAPE, axis).zeros(ElementType.DOUBLE);
        table.add(
            ToolkitSpeed.alternate(
                comm,
                "Write, cut along axis " + axis,
                () -> {
                  if (comm.isRoot()) {
                    Files.deleteIfExists(ours);
                  }
                  ArrayFile.writeNpy(ours, array);
                },
                () -> write(theirs, whole)));
        table.add(
            ToolkitSpeed.alternate(
                comm,
                "Read, cut along axis " + axis,
                () -> ArrayFile.openNpy(comm, ours).readInto(array),
                () -> read(theirs, whole)));
      }
    } finally {
      if (comm.isRoot()) {
        for (Path made : List.of(ours, theirs, folder)) {
          Files.deleteIfExists(made);
        }
      }
    }
  }

  private static void write(Path file, double[] values) throws IOException {
    Files.deleteIfExists(file);
    ByteBuffer buffer = newBuffer();
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      for (int i = 0; i < values.length; i += BUFFER_ELEMENTS) {
        buffer.clear().asDoubleBuffer().put(values, i, BUFFER_ELEMENTS);
        while (buffer.hasRemaining()) {
          channel.write(buffer);
        }
      }
    }
  }

  private static void read(Path file, double[] values) throws IOException {
    ByteBuffer buffer = newBuffer();
    try (FileChannel channel = FileChannel.open(file)) {
      for (int i = 0; i < values.length; i += BUFFER_ELEMENTS) {
        for (buffer.clear(); buffer.hasRemaining(); ) {
          if (channel.read(buffer) < 0) {
            throw new EOFException(file.toString());
          }
        }
        buffer.flip().asDoubleBuffer().get(values, i, BUFFER_ELEMENTS);
      }
    }
  }

  private static ByteBuffer newBuffer() {
    return ByteBuffer.allocateDirect(BUFFER_ELEMENTS * Double.BYTES).order(ByteOrder.nativeOrder());
  }
}
