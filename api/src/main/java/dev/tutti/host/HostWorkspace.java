package dev.tutti.host;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.kernel.Arithmetic;
import dev.tutti.kernel.Tiles;
import dev.tutti.spi.Workspace;
import dev.tutti.storage.Storage;
import java.lang.foreign.Arena;
import java.util.EnumMap;
import java.util.Map;

/**
 * Computes on host memory. Most operands pass through small arrays that stay in the first-level
 * cache, so the arithmetic loops see only arrays at equal offsets, which is what the JIT
 * vectorises.
 */
public final class HostWorkspace implements Workspace {
  static final int TILE_BYTES = 8 << 10;

  // Transports hand native memory to the network uncopied; small scratch is cheaper on the heap.
  public static final long NATIVE_FROM_BYTES = 32 << 10;
  private static final int CACHE_LINE_BYTES = 64;

  private final Map<ElementType, Tiles> tilesByType = new EnumMap<>(ElementType.class);
  private final HostIndexing indexing = new HostIndexing(this);

  @Override
  public Span allocate(ElementType type, long length) {
    long bytes = length * type.bytes();
    return bytes < NATIVE_FROM_BYTES
        ? Span.zeros(type, length)
        : Span.of(Arena.ofAuto().allocate(bytes, CACHE_LINE_BYTES), type);
  }

  @Override
  public void free(Span scratch) {
    // The garbage collector frees it.
  }

  @Override
  public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    HostSpace.copy(from, fromIndex, to, toIndex, count);
  }

  @Override
  public void convert(Span from, long fromIndex, Span to, long toIndex, long count) {
    HostConversion.inTiles(this, from, fromIndex, to, toIndex, count);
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
    Op.Kind kind = op.kind();
    if (Arithmetic.hasLoops(kind) && !Storage.isPair(result.type())) {
      if (count < Arithmetic.LOOP_FROM) {
        HostReduction.oneByOne(
            kind, left, leftIndex, right, rightIndex, result, resultIndex, (int) count);
        return;
      }
      if (HostReduction.inArrays(
          kind, left, leftIndex, right, rightIndex, result, resultIndex, count)) {
        return;
      }
    }
    int step = tileLength(op, result.type(), count);
    Tiles tiles = tiles(result.type(), step);
    for (long done = 0; done < count; done += step) {
      int length = (int) Math.min(step, count - done);
      copy(left, leftIndex + done, tiles.left.span(), 0, length);
      copy(right, rightIndex + done, tiles.right.span(), 0, length);
      HostReduction.inTiles(op, tiles, length);
      copy(tiles.left.span(), 0, result, resultIndex + done, length);
    }
  }

  @Override
  public void gather(Span from, Span indices, Span to, long toIndex, int width) {
    indexing.gather(from, indices, to, toIndex, width);
  }

  @Override
  public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    indexing.scatter(from, fromIndex, indices, to, width);
  }

  @Override
  public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    indexing.scatterReduce(op, from, fromIndex, indices, to, width);
  }

  @Override
  public void close() {
    tilesByType.clear();
  }

  /** Whole items that fill a tile, but at least one item and no more than there is work for. */
  static int tileLength(Op op, ElementType type, long count) {
    int items = Math.max(1, TILE_BYTES / type.bytes() / op.width());
    return (int) Math.min(count, (long) items * op.width());
  }

  Tiles tiles(ElementType type, int length) {
    Tiles tiles = tilesByType.get(type);
    if (tiles == null || tiles.left.span().length() < length) {
      tiles = new Tiles(type, length);
      tilesByType.put(type, tiles);
    }
    return tiles;
  }
}
