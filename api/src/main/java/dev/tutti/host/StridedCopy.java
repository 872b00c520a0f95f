package dev.tutti.host;

import static dev.tutti.host.HostSpace.arrayOf;
import static dev.tutti.host.HostSpace.segmentOf;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.tutti.Span;
import dev.tutti.storage.SteppedLoops;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Copies strided host spans, a regular part at a time. Within one it steps from run to run, as
 * finding a run takes divisions.
 */
final class StridedCopy {
  /** Runs up to this long are copied column by column, which beats a bulk copy for each. */
  private static final int NARROW_ELEMENTS = 4;

  /** So few rows are still in the cache when their next column is copied. */
  private static final int ROWS_AT_ONCE = 256;

  private StridedCopy() {}

  /** Packs a range of a strided span into a segment, whose array may be given, or unpacks it. */
  static void move(
      Span strided,
      long index,
      long count,
      @Nullable Object packedArray,
      MemorySegment packed,
      long packedAt,
      boolean packs) {
    for (long done = 0, part; done < count; done += part) {
      part = Math.min(count - done, strided.regularLength(index + done));
      long at = packedAt + done * strided.type().bytes();
      moveRegular(strided, index + done, part, packedArray, packed, at, packs);
    }
  }

  private static void moveRegular(
      Span strided,
      long index,
      long count,
      @Nullable Object packedArray,
      MemorySegment packed,
      long packedAt,
      boolean packs) {
    MemorySegment memory = segmentOf(strided);
    Object array = arrayOf(strided);
    int size = strided.type().bytes();
    long at = strided.byteOffset(index);
    long first = strided.runLength(index);
    long length = blockLength(strided, index, first);
    boolean narrow = isNarrow(strided, length) && SteppedLoops.serve(size, packedArray, packed);
    long block = length * size;
    long gap = strided.byteOffset(index + first) - at - first * size;
    long step = block + gap;
    long run = Math.min(count, first) * size;
    for (long done = 0, bytes = count * size; done < bytes; run = Math.min(block, bytes - done)) {
      long there = packedAt + done;
      int rows = 1;
      if (narrow && run == block) {
        rows = (int) Math.min(ROWS_AT_ONCE, (bytes - done) / block);
        if (packs) {
          copyRows(size, block, rows, array, memory, at, step, packedArray, packed, there, block);
        } else {
          copyRows(size, block, rows, packedArray, packed, there, block, array, memory, at, step);
        }
      } else if (packs) {
        copy(memory, at, packed, there, run);
      } else {
        copy(packed, there, memory, at, run);
      }
      done += rows * run;
      at += rows * (run + gap);
    }
  }

  /** Copies between two strided spans, whose runs need not line up. */
  static void between(Span from, long fromIndex, Span to, long toIndex, long count) {
    for (long done = 0, part; done < count; done += part) {
      part = Math.min(from.regularLength(fromIndex + done), to.regularLength(toIndex + done));
      part = Math.min(part, count - done);
      betweenRegular(from, fromIndex + done, to, toIndex + done, part);
    }
  }

  private static void betweenRegular(Span from, long fromIndex, Span to, long toIndex, long count) {
    MemorySegment source = segmentOf(from);
    MemorySegment target = segmentOf(to);
    int size = from.type().bytes();
    long fromAt = from.byteOffset(fromIndex);
    long toAt = to.byteOffset(toIndex);
    long fromRest = from.runLength(fromIndex);
    long toRest = to.runLength(toIndex);
    long block = blockLength(from, fromIndex, fromRest);
    long toBlock = blockLength(to, toIndex, toRest);
    long fromGap = from.byteOffset(fromIndex + fromRest) - fromAt - fromRest * size;
    long toGap = to.byteOffset(toIndex + toRest) - toAt - toRest * size;
    boolean narrow = block == toBlock && isNarrow(from, block) && isNarrow(to, block);
    for (long left = count; left > 0; ) {
      long run = Math.min(left, Math.min(fromRest, toRest));
      long bytes = run * size;
      if (narrow && run == block) {
        int rows = (int) Math.min(ROWS_AT_ONCE, left / block);
        long df = bytes + fromGap;
        long dt = bytes + toGap;
        copyRows(
            size, bytes, rows, arrayOf(from), source, fromAt, df, arrayOf(to), target, toAt, dt);
        fromAt += rows * df;
        toAt += rows * dt;
        left -= rows * run;
        continue;
      }
      copy(source, fromAt, target, toAt, bytes);
      left -= run;
      fromAt += bytes;
      toAt += bytes;
      fromRest -= run;
      toRest -= run;
      if (fromRest == 0) {
        fromAt += fromGap;
        fromRest = block;
      }
      if (toRest == 0) {
        toAt += toGap;
        toRest = toBlock;
      }
    }
  }

  /** The next run is a whole block or else the last, and then the longer of the two will do. */
  private static long blockLength(Span span, long index, long run) {
    return Math.max(run, span.runLength(index + run));
  }

  private static boolean isNarrow(Span span, long blockLength) {
    return blockLength <= NARROW_ELEMENTS
        && SteppedLoops.serve(span.type().bytes(), arrayOf(span), segmentOf(span));
  }

  private static void copyRows(
      int size,
      long rowBytes,
      int rows,
      @Nullable Object fromArray,
      MemorySegment from,
      long fromAt,
      long fromStep,
      @Nullable Object toArray,
      MemorySegment to,
      long toAt,
      long toStep) {
    for (long f = fromAt, t = toAt; f < fromAt + rowBytes; f += size, t += size) {
      if (fromArray != null && toArray != null) {
        SteppedLoops.betweenArrays(fromArray, f, fromStep, toArray, t, toStep, rows);
      } else if (fromArray != null) {
        SteppedLoops.fromArray(fromArray, f, fromStep, to, t, toStep, rows);
      } else if (toArray != null) {
        SteppedLoops.toArray(from, f, fromStep, toArray, t, toStep, rows);
      } else {
        SteppedLoops.betweenSegments(size, from, f, fromStep, to, t, toStep, rows);
      }
    }
  }

  private static void copy(
      MemorySegment from, long fromAt, MemorySegment to, long toAt, long bytes) {
    if (bytes == Long.BYTES) {
      to.set(JAVA_LONG_UNALIGNED, toAt, from.get(JAVA_LONG_UNALIGNED, fromAt));
    } else if (bytes == Integer.BYTES) {
      to.set(JAVA_INT_UNALIGNED, toAt, from.get(JAVA_INT_UNALIGNED, fromAt));
    } else {
      MemorySegment.copy(from, fromAt, to, toAt, bytes);
    }
  }
}
