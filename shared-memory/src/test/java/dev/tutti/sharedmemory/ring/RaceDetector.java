package dev.tutti.sharedmemory.ring;

import dev.tutti.sharedmemory.channel.SharedWords;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds accesses of two processes to one mapping that no release and acquire put in order, by
 * vector clocks. So it finds on any processor what only a weakly ordered one would get wrong.
 */
public final class RaceDetector {
  static final ScopedValue<RaceDetector> CURRENT = ScopedValue.newInstance();

  /** The last accesses of each process to 8 bytes, on that process's clock. */
  private static final class Word {
    final long[] read = new long[2];
    final long[] plainlyRead = new long[2];
    final long[] written = new long[2];
    final long[] plainlyWritten = new long[2];
    final long[] released = new long[2];
  }

  private final Map<Long, Word> words = new HashMap<>();
  private final long[] now = new long[2];

  // How much of the other's history each process has acquired.
  private final long[] known = new long[2];

  /** Which process runs, 0 or 1. */
  int process;

  /** Stands in for a load. */
  public static long load(SharedWords words, long offset, boolean acquires) {
    CURRENT.get().read(offset, acquires);
    return words.get(offset);
  }

  /** Stands in for a store. */
  public static void store(SharedWords words, long offset, long value, boolean releases) {
    CURRENT.get().write(offset, releases);
    words.set(offset, value);
  }

  void read(long offset, boolean acquires) {
    Word word = wordAt(offset);
    int other = 1 - process;
    requireOrdered(offset, acquires ? word.plainlyWritten : word.written);
    word.read[process] = ++now[process];
    if (acquires) {
      known[process] = Math.max(known[process], word.released[other]);
    } else {
      word.plainlyRead[process] = now[process];
    }
  }

  void write(long offset, boolean releases) {
    Word word = wordAt(offset);
    requireOrdered(offset, releases ? word.plainlyWritten : word.written);
    requireOrdered(offset, releases ? word.plainlyRead : word.read);
    word.written[process] = ++now[process];
    word.released[1 - process] = 0;
    word.released[process] = releases ? now[process] : 0;
    if (!releases) {
      word.plainlyWritten[process] = now[process];
    }
  }

  private void requireOrdered(long offset, long[] earlier) {
    if (earlier[1 - process] > known[process]) {
      throw new AssertionError("process %d races at offset %d".formatted(process, offset));
    }
  }

  private Word wordAt(long offset) {
    return words.computeIfAbsent(offset / Long.BYTES, _ -> new Word());
  }
}
