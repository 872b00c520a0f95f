package dev.tutti;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Copies strided host spans. It steps from run to run, as finding a run takes two divisions. */
final class StridedCopy {
  private StridedCopy() {}

  /** Packs a range of a strided span into a segment, or unpacks it from there. */
  static void move(
      Span strided, long index, long count, MemorySegment packed, long packedAt, boolean packs) {
    MemorySegment memory = HostSpace.segmentOf(strided);
    int size = strided.type().bytes();
    long block = strided.blockLength() * size;
    long gap = strided.gapBytes();
    long at = strided.byteOffset(index);
    long run = Math.min(count, strided.runLength(index)) * size;
    for (long done = 0, bytes = count * size; done < bytes; run = Math.min(block, bytes - done)) {
      if (packs) {
        copy(memory, at, packed, packedAt + done, run);
      } else {
        copy(packed, packedAt + done, memory, at, run);
      }
      done += run;
      at += run + gap;
    }
  }

  /** Copies between two strided spans, whose runs need not line up. */
  static void between(Span from, long fromIndex, Span to, long toIndex, long count) {
    MemorySegment source = HostSpace.segmentOf(from);
    MemorySegment target = HostSpace.segmentOf(to);
    int size = from.type().bytes();
    long fromAt = from.byteOffset(fromIndex);
    long toAt = to.byteOffset(toIndex);
    long fromRest = from.runLength(fromIndex);
    long toRest = to.runLength(toIndex);
    for (long left = count, run; left > 0; left -= run) {
      run = Math.min(left, Math.min(fromRest, toRest));
      copy(source, fromAt, target, toAt, run * size);
      fromAt += run * size;
      toAt += run * size;
      fromRest -= run;
      toRest -= run;
      if (fromRest == 0) {
        fromAt += from.gapBytes();
        fromRest = from.blockLength();
      }
      if (toRest == 0) {
        toAt += to.gapBytes();
        toRest = to.blockLength();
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
