package dev.tutti.host;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.kernel.Arithmetic;
import dev.tutti.kernel.Tiles;
import dev.tutti.kernel.Tiles.Tile;
import dev.tutti.storage.IndexedLoops;
import dev.tutti.storage.Storage;
import java.util.Arrays;

/**
 * Gathers and scatters on host memory, in general a tile at a time. The indices of a tile are first
 * turned into positions, so that widths, strides and index types stay out of {@link IndexedLoops}.
 */
final class HostIndexing {
  private static final int TILE_LENGTH = 1024;

  // From this size on, one bulk copy per item beats a loop over its elements.
  private static final int WIDE_ITEM_BYTES = 128;

  private static final int MARK_BITS = 12;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final HostWorkspace workspace;
  private long[] positions = {};

  // For each hash of a position, the last batch that has held one.
  private int[] marks = {};
  private int batch;

  HostIndexing(HostWorkspace workspace) {
    this.workspace = workspace;
  }

  void gather(Span from, Span indices, Span to, long toIndex, int width) {
    if (width != 1 || !movedInArrays(from, indices, to, toIndex, true)) {
      gatherInTiles(from, indices, to, toIndex, width);
    }
  }

  void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    if (width != 1 || !movedInArrays(to, indices, from, fromIndex, false)) {
      scatterInTiles(from, fromIndex, indices, to, width);
    }
  }

  /** Single elements go straight from array to array, if the indices are an array of ints. */
  private static boolean movedInArrays(
      Span data, Span indices, Span packed, long packedIndex, boolean gathers) {
    Object dataArray = HostSpace.arrayOf(data);
    Object packedArray = HostSpace.arrayOf(packed);
    if (dataArray == null
        || packedArray == null
        || !(HostSpace.arrayOf(indices) instanceof int[] at)
        || at.length != indices.length()
        || !data.isContiguous()
        || !packed.isContiguous()) {
      return false;
    }
    int origin = HostSpace.arrayIndex(data, 0);
    int start = HostSpace.arrayIndex(packed, packedIndex);
    return gathers
        ? IndexedLoops.tryGather(dataArray, origin, at, packedArray, start)
        : IndexedLoops.tryScatter(dataArray, origin, at, packedArray, start);
  }

  private void gatherInTiles(Span from, Span indices, Span to, long toIndex, int width) {
    boolean wide = isWide(to, width);
    for (long item = 0; item < indices.length(); item += wide ? 1 : TILE_LENGTH / width) {
      if (wide) {
        HostSpace.copy(from, index(indices, item) * width, to, toIndex + item * width, width);
      } else {
        int count = locate(from, indices, item, width);
        Tile tile = workspace.tiles(to.type(), count).left;
        load(from, positions, 0, count, tile);
        HostSpace.copy(tile.span(), 0, to, toIndex + item * width, count);
      }
    }
  }

  private void scatterInTiles(Span from, long fromIndex, Span indices, Span to, int width) {
    boolean wide = isWide(to, width);
    for (long item = 0; item < indices.length(); item += wide ? 1 : TILE_LENGTH / width) {
      if (wide) {
        HostSpace.copy(from, fromIndex + item * width, to, index(indices, item) * width, width);
      } else {
        int count = locate(to, indices, item, width);
        Tile tile = workspace.tiles(to.type(), count).left;
        HostSpace.copy(from, fromIndex + item * width, tile.span(), 0, count);
        store(to, positions, 0, count, tile);
      }
    }
  }

  void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    boolean wide = isWide(to, width);
    for (long item = 0; item < indices.length(); item += wide ? 1 : TILE_LENGTH / width) {
      if (wide) {
        long at = index(indices, item) * width;
        workspace.reduce(op, to, at, from, fromIndex + item * width, to, at, width);
      } else {
        int count = locate(to, indices, item, width);
        reduceTile(op, from, fromIndex + item * width, count, to, width);
      }
    }
  }

  private void reduceTile(Op op, Span from, long fromIndex, int count, Span to, int width) {
    Tiles tiles = workspace.tiles(to.type(), count);
    Object array = HostSpace.arrayOf(to);
    if (op.kind() == Op.Kind.SUM && array != null) {
      HostSpace.copy(from, fromIndex, tiles.right.span(), 0, count);
      if (Arithmetic.tryAddAt(to.type(), array, positions, tiles.right.array(), count)) {
        return;
      }
    }
    for (int first = 0, end; first < count; first = end) {
      end = endOfBatch(first, count, width);
      load(to, positions, first, end, tiles.left);
      HostSpace.copy(from, fromIndex + first, tiles.right.span(), 0, end - first);
      HostReduction.inTiles(op, tiles, end - first);
      store(to, positions, first, end, tiles.left);
    }
  }

  private static void load(Span data, long[] at, int first, int end, Tile tile) {
    HostMemory memory = (HostMemory) data.memory();
    ElementType type = data.type();
    if (memory.array() != null) {
      IndexedLoops.loadArray(memory.array(), at, first, end, tile.array());
    } else if (memory.segment().isNative()) {
      IndexedLoops.loadNative(memory.segment(), at, first, end, tile.array());
    } else {
      for (int i = first; i < end; i++) {
        HostSpace.setElement(tile.span(), i - first, memory.bits(type, at[i] * type.bytes()));
      }
    }
  }

  private static void store(Span data, long[] at, int first, int end, Tile tile) {
    HostMemory memory = (HostMemory) data.memory();
    ElementType type = data.type();
    if (memory.array() != null) {
      IndexedLoops.storeArray(memory.array(), at, first, end, tile.array());
    } else if (memory.segment().isNative()) {
      IndexedLoops.storeNative(memory.segment(), at, first, end, tile.array());
    } else {
      for (int i = first; i < end; i++) {
        memory.setBits(type, at[i] * type.bytes(), HostSpace.element(tile.span(), i - first));
      }
    }
  }

  /** Items that surely differ can be combined together. A chance collision only ends them early. */
  private int endOfBatch(int first, int count, int width) {
    if (marks.length == 0) {
      marks = new int[1 << MARK_BITS];
    }
    if (batch == Integer.MAX_VALUE) {
      Arrays.fill(marks, 0);
      batch = 0;
    }
    batch++;
    for (int i = first; i < count; i += width) {
      int hash = (int) ((positions[i] * GOLDEN_RATIO) >>> (Long.SIZE - MARK_BITS));
      if (marks[hash] == batch) {
        return i;
      }
      marks[hash] = batch;
    }
    return count;
  }

  /** Notes where in the data's memory a tile's elements are, and returns how many it has. */
  private int locate(Span data, Span indices, long firstItem, int width) {
    int items = (int) Math.min(TILE_LENGTH / width, indices.length() - firstItem);
    int count = items * width;
    if (positions.length < count) {
      positions = new long[Math.min(TILE_LENGTH, 2 * count)];
    }
    long[] at = positions;
    int shift = Integer.numberOfTrailingZeros(data.type().bytes());
    long origin = data.isContiguous() ? data.byteOffset(0) >> shift : 0;
    if (indices.isContiguous() && HostSpace.arrayOf(indices) instanceof int[] ints) {
      int start = (int) (indices.byteOffset(firstItem) / Integer.BYTES);
      if (width == 1) {
        for (int i = 0; i < items; i++) at[i] = origin + ints[start + i];
      } else {
        for (int i = 0; i < items; i++) spread(origin + (long) ints[start + i] * width, i, width);
      }
    } else {
      for (int i = 0; i < items; i++) {
        spread(origin + index(indices, firstItem + i) * width, i, width);
      }
    }
    if (!data.isContiguous()) {
      for (int i = 0; i < count; i++) at[i] = data.byteOffset(at[i]) >> shift;
    }
    return count;
  }

  private void spread(long position, int item, int width) {
    for (int k = 0; k < width; k++) positions[item * width + k] = position + k;
  }

  private static boolean isWide(Span data, int width) {
    return width >= WIDE_ITEM_BYTES / data.type().bytes() || Storage.isPair(data.type());
  }

  private static long index(Span indices, long position) {
    return HostSpace.element(indices, position);
  }
}
