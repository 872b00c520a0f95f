package dev.tutti.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.tutti.Span;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Workspace;
import java.lang.foreign.MemorySegment;

/**
 * The memory space of boolean arrays. Java has no segment of one, and as a space of their own they
 * put no special case into the host's copies.
 */
final class BooleanSpace implements MemorySpace {
  static final BooleanSpace INSTANCE = new BooleanSpace();

  private BooleanSpace() {}

  @Override
  public String name() {
    return "an array";
  }

  @Override
  public boolean allowsSeveralThreads() {
    return true;
  }

  @Override
  public void pack(Span from, long index, long count, MemorySegment to, long toOffset) {
    boolean[] array = arrayOf(from);
    for (long done = 0, run; done < count; done += run) {
      run = Math.min(count - done, from.runLength(index + done));
      int at = (int) from.byteOffset(index + done);
      for (int i = 0; i < run; i++) {
        to.set(JAVA_BYTE, toOffset + done + i, (byte) (array[at + i] ? 1 : 0));
      }
    }
  }

  @Override
  public void unpack(MemorySegment from, long fromOffset, Span to, long index, long count) {
    boolean[] array = arrayOf(to);
    for (long done = 0, run; done < count; done += run) {
      run = Math.min(count - done, to.runLength(index + done));
      int at = (int) to.byteOffset(index + done);
      for (int i = 0; i < run; i++) {
        array[at + i] = from.get(JAVA_BYTE, fromOffset + done + i) != 0;
      }
    }
  }

  @Override
  public Workspace openWorkspace() {
    return new BooleanWorkspace();
  }

  static boolean[] arrayOf(Span span) {
    return ((BooleanMemory) span.memory()).array;
  }
}
