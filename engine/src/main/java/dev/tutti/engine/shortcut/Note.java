package dev.tutti.engine.shortcut;

import dev.tutti.ElementType;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.spi.Courier;
import java.lang.foreign.MemorySegment;

/**
 * A few words between two shortcuts. Its context says what kind of note it is, and its tag is the
 * context of their channel.
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record Note(int destination, long context, long tag, long[] words) implements Outgoing {
  Note {
    if (words.length > Courier.MOST_WORDS) {
      throw new IllegalArgumentException(
          "a note has %d words, but the limit is %d".formatted(words.length, Courier.MOST_WORDS));
    }
  }

  @Override
  public ElementType type() {
    return ElementType.LONG;
  }

  @Override
  public long byteSize() {
    return (long) words.length * Long.BYTES;
  }

  @Override
  public void read(long offset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment.copy(MemorySegment.ofArray(words), offset, to, toOffset, bytes);
  }

  @Override
  public void write(long offset, MemorySegment from, long fromOffset, long bytes) {}

  @Override
  public void done() {}
}
