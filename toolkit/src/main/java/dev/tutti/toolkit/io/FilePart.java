package dev.tutti.toolkit.io;

import dev.tutti.Span;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Shapes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves one rank's box of an array to or from a file, through a small buffer. It makes one system
 * call for each run of elements that lie side by side in the file, and touches no other byte.
 */
public final class FilePart {
  private static final int BUFFER_BYTES = 512 << 10;

  private interface RunVisitor {
    void visit(ByteBuffer bytes, long position) throws IOException;
  }

  private final FileLayout file;
  private final Span interior;
  private final int elementBytes;

  // These have the file's slowest axis first. An array without axes counts as one of length 1.
  private final long[] shape;
  private final long[] corner;
  private final long[] box;

  public FilePart(FileLayout file, GridArray array) {
    this.file = file;
    interior = array.interior();
    elementBytes = file.type().bytes();
    ArrayLayout layout = array.layout();
    boolean hasAxes = layout.axes() > 0;
    shape = hasAxes ? reordered(file.shape()) : new long[] {1};
    corner = hasAxes ? reordered(byAxis(layout, layout::start)) : new long[] {0};
    box = hasAxes ? reordered(byAxis(layout, layout::count)) : new long[] {1};
  }

  public void read(FileChannel channel) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = newBuffer(arena);
      MemorySegment reversed = file.isFortranOrder() ? newBuffer(arena) : buffer;
      forEachTile((start, size) -> {
        Span target = view(start, size);
        MemorySegment tile = buffer.asSlice(0, target.byteSize());
        forEachRun(tile, start, size, (bytes, position) -> readFully(channel, bytes, position));
        Reordering.convertBytes(tile, file.type(), file.order());
        if (file.isFortranOrder()) {
          Reordering.reverseAxes(tile, reversed, size, elementBytes);
        }
        Span.of(reversed.asSlice(0, tile.byteSize()), file.type()).copyTo(target);
      });
    }
  }

  /** The file has the last axis fastest. */
  public void write(FileChannel channel, @Nullable PartialCrc crc) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = newBuffer(arena);
      forEachTile((start, size) -> {
        Span source = view(start, size);
        MemorySegment tile = buffer.asSlice(0, source.byteSize());
        source.copyTo(Span.of(tile, file.type()));
        Reordering.convertBytes(tile, file.type(), file.order());
        forEachRun(
            tile,
            start,
            size,
            (bytes, position) -> {
              if (crc != null) {
                crc.add(bytes, position);
              }
              for (long at = position; bytes.hasRemaining(); ) {
                at += channel.write(bytes, at);
              }
            });
      });
    }
  }

  /** Fills what remains of the buffer. */
  public static void readFully(FileChannel channel, ByteBuffer bytes, long position)
      throws IOException {
    for (long at = position; bytes.hasRemaining(); ) {
      int count = channel.read(bytes, at);
      if (count < 0) {
        throw new IOException("it is truncated, and has no byte " + at);
      }
      at += count;
    }
  }

  private MemorySegment newBuffer(Arena arena) {
    return arena.allocate(Math.min(BUFFER_BYTES, interior.byteSize()), Long.BYTES);
  }

  private void forEachTile(Tiles.Visitor visitor) throws IOException {
    if (interior.length() > 0) {
      Tiles.forEach(box, BUFFER_BYTES / elementBytes, visitor);
    }
  }

  private Span view(long[] start, long[] size) {
    return interior.box(reordered(box), reordered(start), reordered(size));
  }

  private void forEachRun(MemorySegment tile, long[] start, long[] size, RunVisitor visitor)
      throws IOException {
    int outerAxes = size.length - 1;
    while (outerAxes > 0 && size[outerAxes] == shape[outerAxes]) {
      outerAxes--;
    }
    int runBytes =
        (int) Shapes.elementsOf(Arrays.copyOfRange(size, outerAxes, size.length)) * elementBytes;
    long[] ones = new long[size.length];
    Arrays.fill(ones, 1);
    long[] index = new long[size.length];
    ByteBuffer bytes = tile.asByteBuffer().limit(0);
    do {
      long element = 0;
      for (int axis = 0; axis < size.length; axis++) {
        element = element * shape[axis] + corner[axis] + start[axis] + index[axis];
      }
      visitor.visit(bytes.limit(bytes.limit() + runBytes), file.offset() + element * elementBytes);
    } while (Tiles.advance(index, ones, size, outerAxes));
  }

  /** From the array's order of axes to the file's, or back. */
  private long[] reordered(long[] values) {
    return file.isFortranOrder()
        ? IntStream.range(0, values.length).mapToLong(i -> values[values.length - 1 - i]).toArray()
        : values;
  }

  private static long[] byAxis(ArrayLayout layout, IntToLongFunction value) {
    return IntStream.range(0, layout.axes()).mapToLong(value).toArray();
  }
}
