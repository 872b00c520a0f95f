package dev.tutti.sharedmemory.channel;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * The longs of a mapping that processes share, by their byte offsets, which are multiples of 8.
 *
 * <p>A segment's own accessors go through layers of method handles, which are slow to interpret and
 * to compile. A buffer and a fence give the same instructions from a few plain methods.
 */
public final class SharedWords {
  private final LongBuffer words;

  public SharedWords(MemorySegment mapping) {
    words = mapping.asByteBuffer().order(ByteOrder.nativeOrder()).asLongBuffer();
  }

  public long get(long offset) {
    return words.get((int) (offset >> 3));
  }

  public void set(long offset, long value) {
    words.put((int) (offset >> 3), value);
  }

  /** Loads a word before any later access. */
  public long getAcquire(long offset) {
    long value = get(offset);
    VarHandle.acquireFence();
    return value;
  }

  /** Stores a word after every earlier access. */
  public void setRelease(long offset, long value) {
    VarHandle.releaseFence();
    set(offset, value);
  }
}
