package dev.tutti.copy;

import java.lang.foreign.MemorySegment;

/**
 * The JIT must inline {@code MemorySegment.copy}, which is large, into each of its callers. The
 * message path calls it only from here, so that a rank compiles it once.
 */
public final class Segments {
  private Segments() {}

  public static void copy(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
  }
}
