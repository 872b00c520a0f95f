package dev.tutti.exact;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.host.HostMemory;
import org.jspecify.annotations.Nullable;

/**
 * Shows any span of doubles or floats, piece by piece, as part of an array of doubles: the span's
 * own, or else a copy that stays in the cache.
 */
final class DoubleView {
  static final int LENGTH = 512;

  final double[] values;

  /** Where the piece starts in {@link #values}. */
  int start;

  private final Span source;
  private final float[] floats;
  private final @Nullable Span copy;

  DoubleView(Span source) {
    this.source = source;
    int length = (int) Math.min(LENGTH, source.length());
    double[] own = arrayOf(source);
    boolean widens = source.type() == ElementType.FLOAT;
    values = own == null ? new double[length] : own;
    floats = new float[widens ? length : 0];
    copy = own != null ? null : widens ? Span.of(floats) : Span.of(values);
  }

  /** Moves to the piece at an index of the span, and returns its length. */
  int load(long index) {
    int count = (int) Math.min(LENGTH, source.length() - index);
    if (copy == null) {
      start = (int) (source.byteOffset(index) / Double.BYTES);
    } else {
      source.slice(index, count).copyTo(copy);
      for (int i = 0; i < floats.length; i++) {
        values[i] = floats[i];
      }
    }
    return count;
  }

  private static double @Nullable [] arrayOf(Span span) {
    return span.isContiguous()
            && span.memory() instanceof HostMemory host
            && host.array() instanceof double[] array
        ? array
        : null;
  }
}
