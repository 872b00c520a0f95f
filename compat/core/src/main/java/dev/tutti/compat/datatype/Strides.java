package dev.tutti.compat.datatype;

import dev.tutti.ElementType;
import org.jspecify.annotations.Nullable;

/** Equal runs at equal steps, in elements, as {@code Span.strided} takes them. */
public record Strides(long runs, long length, long step) {
  /** Takes bytes. It is null if the runs go backwards, overlap or are out of step. */
  static @Nullable Strides ofRuns(long runs, long bytes, long step, ElementType element) {
    int unit = element.bytes();
    return step >= bytes && step % unit == 0 ? new Strides(runs, bytes / unit, step / unit) : null;
  }
}
