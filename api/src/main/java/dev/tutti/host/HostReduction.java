package dev.tutti.host;

import static dev.tutti.host.HostSpace.element;
import static dev.tutti.host.HostSpace.setElement;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.kernel.Arithmetic;
import dev.tutti.kernel.Tiles;
import dev.tutti.kernel.UserKernel;
import dev.tutti.storage.Storage;
import org.jspecify.annotations.Nullable;

/** The ways to bring the elements of host spans to an op's arithmetic. */
@SuppressWarnings("ReferenceEquality") // Arrays are told apart by identity.
final class HostReduction {
  private HostReduction() {}

  /** Works on elements wherever they lie. */
  static void oneByOne(
      Op.Kind kind, Span a, long aIndex, Span b, long bIndex, Span r, long rIndex, int count) {
    for (int i = 0; i < count; i++) {
      long bits =
          Arithmetic.combine(kind, r.type(), element(a, aIndex + i), element(b, bIndex + i));
      setElement(r, rIndex + i, bits);
    }
  }

  /** Replaces the first {@code length} elements of the left tile with {@code left op right}. */
  static void inTiles(Op op, Tiles tiles, int length) {
    Op.Kind kind = op.kind();
    Span left = tiles.left.span();
    if (kind == Op.Kind.USER) {
      UserKernel.of(op).combine(tiles, length);
    } else if (kind == Op.Kind.MIN_LOC || kind == Op.Kind.MAX_LOC) {
      ofPairs(kind == Op.Kind.MIN_LOC, left, tiles.right.span(), length);
    } else if (Arithmetic.hasLoops(kind)
        && (length >= Arithmetic.LOOP_FROM || Storage.isPair(left.type()))) {
      Object array = tiles.left.array();
      Arithmetic.combine(kind, left.type(), array, tiles.right.array(), array, 0, length);
    } else {
      oneByOne(kind, left, 0, tiles.right.span(), 0, left, 0, length);
    }
  }

  /** Keeps the better of two (value, location) pairs. Equal values keep the lower location. */
  private static void ofPairs(boolean minimum, Span left, Span right, int length) {
    for (int i = 0; i < length; i += 2) {
      long a = key(left, i, minimum);
      long b = key(right, i, minimum);
      if (a == b ? key(right, i + 1, false) < key(left, i + 1, false) : (b < a) == minimum) {
        setElement(left, i, element(right, i));
        setElement(left, i + 1, element(right, i + 1));
      }
    }
  }

  private static long key(Span span, int index, boolean nanIsLowest) {
    return Arithmetic.sortKey(span.type(), element(span, index), nanIsLowest);
  }

  /** Needs no tiles, but the result and an operand at one array index. Says whether it worked. */
  static boolean inArrays(
      Op.Kind kind,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    long offset = result.byteOffset(resultIndex);
    Object to = arrayAt(result, resultIndex, offset);
    if (to == null) {
      return false;
    }
    ElementType type = result.type();
    int start = HostSpace.arrayIndex(result, resultIndex);
    Object a = arrayAt(left, leftIndex, offset);
    Object b = arrayAt(right, rightIndex, offset);
    if (a != null && b != null) {
      Arithmetic.combine(kind, type, a, b, to, start, start + (int) count);
      return true;
    }
    Object aligned = a != null ? a : b;
    if (aligned == null || aligned == to) {
      return false;
    }
    // The other operand goes to the result first, in pieces that stay in the cache.
    int step = HostWorkspace.TILE_BYTES / type.bytes();
    for (long done = 0; done < count; done += step) {
      int length = (int) Math.min(step, count - done);
      long index = (a == null ? leftIndex : rightIndex) + done;
      HostSpace.copy(a == null ? left : right, index, result, resultIndex + done, length);
      int from = start + (int) done;
      Arithmetic.combine(
          kind, type, a == null ? to : a, b == null ? to : b, to, from, from + length);
    }
    return true;
  }

  /** The span's array, if the span is contiguous and has this element at that byte offset. */
  private static @Nullable Object arrayAt(Span span, long index, long offset) {
    return span.isContiguous() && span.byteOffset(index) == offset ? HostSpace.arrayOf(span) : null;
  }
}
