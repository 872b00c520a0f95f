package dev.tutti.engine.memory;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.spi.Memory;
import java.lang.foreign.MemorySegment;

/** Finds a span in the process's address space, without allocating. */
public final class NativeAddress {
  private static final Memory NATIVE = Span.of(MemorySegment.NULL, ElementType.BYTE).memory();

  private NativeAddress() {}

  /** The address of an element, or 0 unless the span is contiguous, native and not freed. */
  public static long of(Span span, long index) {
    Memory memory = span.memory();
    return span.isContiguous() && NATIVE.sharesAddressesWith(memory) && memory.isAccessible()
        ? memory.address() + span.byteOffset(index)
        : 0;
  }
}
