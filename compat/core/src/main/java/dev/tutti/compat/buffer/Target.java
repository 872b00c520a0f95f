package dev.tutti.compat.buffer;

import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The span that a call receives into.
 *
 * @param unpacker null if the span views the program's buffer, and else what copies to that buffer
 */
public record Target(Span span, @Nullable Consumer<MemorySegment> unpacker) {
  /** Says that so many bytes have arrived at the start of the span. */
  public void deliver(long bytes) {
    if (unpacker != null) {
      unpacker.accept(span.segment().asSlice(0, bytes));
    }
  }

  /** Says that the span is full. */
  public void deliver() {
    deliver(span.byteSize());
  }

  /**
   * A span to send in the same call. Both originals let it overlap this one, but Tutti does not.
   */
  public Span apart(Span send) {
    return send.overlaps(span) ? send.copy() : send;
  }
}
