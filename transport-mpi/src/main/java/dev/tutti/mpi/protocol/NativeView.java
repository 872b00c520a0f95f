package dev.tutti.mpi.protocol;

import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Reused native memory that stands in for a whole span. MPI cannot stop a collective, so it never
 * gets the program's memory, which a failed call gives back.
 */
final class NativeView {
  private MemorySegment scratch = MemorySegment.NULL;
  private Span view = Span.of(new byte[0]);

  /** Room for the span's elements, with any contents. */
  Span of(Span span) {
    if (scratch.byteSize() < span.byteSize()) {
      scratch = Arena.ofAuto().allocate(Long.highestOneBit(2 * span.byteSize() - 1), Long.BYTES);
    }
    view = Span.of(scratch.asSlice(0, span.byteSize()), span.type());
    return view;
  }

  /** The address of a copy of the span's data. */
  long filledFrom(Span span) {
    span.copyTo(of(span));
    return address();
  }

  long address() {
    return scratch.address();
  }

  /** Gives the original span what MPI wrote. */
  void writeBack(Span span) {
    view.copyTo(span);
  }
}
