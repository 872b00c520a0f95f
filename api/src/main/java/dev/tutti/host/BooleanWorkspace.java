package dev.tutti.host;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.kernel.Tiles;
import dev.tutti.spi.Workspace;
import java.lang.foreign.MemorySegment;

/** Computes on boolean arrays. An op sees them as the host's bytes, a tile at a time. */
final class BooleanWorkspace implements Workspace {
  private final HostWorkspace host = new HostWorkspace();

  @Override
  public Span allocate(ElementType type, long length) {
    return Span.of(new BooleanMemory(new boolean[Math.toIntExact(length * type.bytes())]), type);
  }

  @Override
  public void free(Span scratch) {
    // The garbage collector frees it.
  }

  @Override
  public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    for (long done = 0, run; done < count; done += run) {
      run = Math.min(from.runLength(fromIndex + done), to.runLength(toIndex + done));
      run = Math.min(run, count - done);
      System.arraycopy(
          BooleanSpace.arrayOf(from),
          (int) from.byteOffset(fromIndex + done),
          BooleanSpace.arrayOf(to),
          (int) to.byteOffset(toIndex + done),
          (int) run);
    }
  }

  @Override
  public void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    int step = HostWorkspace.tileLength(op, result.type(), count);
    Tiles tiles = host.tiles(result.type(), step);
    MemorySegment first = HostSpace.segmentOf(tiles.left.span());
    MemorySegment second = HostSpace.segmentOf(tiles.right.span());
    for (long done = 0; done < count; done += step) {
      int length = (int) Math.min(step, count - done);
      BooleanSpace.INSTANCE.pack(left, leftIndex + done, length, first, 0);
      BooleanSpace.INSTANCE.pack(right, rightIndex + done, length, second, 0);
      HostReduction.inTiles(op, tiles, length);
      BooleanSpace.INSTANCE.unpack(first, 0, result, resultIndex + done, length);
    }
  }

  @Override
  public void gather(Span from, Span indices, Span to, long toIndex, int width) {
    for (long item = 0; item < indices.length(); item++) {
      copy(from, HostSpace.element(indices, item) * width, to, toIndex + item * width, width);
    }
  }

  @Override
  public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    for (long item = 0; item < indices.length(); item++) {
      copy(from, fromIndex + item * width, to, HostSpace.element(indices, item) * width, width);
    }
  }

  @Override
  public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    for (long item = 0; item < indices.length(); item++) {
      long at = HostSpace.element(indices, item) * width;
      reduce(op, to, at, from, fromIndex + item * width, to, at, width);
    }
  }

  @Override
  public void close() {
    host.close();
  }
}
