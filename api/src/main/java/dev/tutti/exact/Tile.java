package dev.tutti.exact;

import dev.tutti.ElementType;
import dev.tutti.Span;

/** Reads any span of doubles or floats, piece by piece, into one array that stays in the cache. */
final class Tile {
  static final int LENGTH = 512;

  final double[] values;

  private final Span source;
  private final float[] floats;
  private final Span target;

  Tile(Span source) {
    int length = (int) Math.min(LENGTH, source.length());
    boolean widens = source.type() == ElementType.FLOAT;
    this.source = source;
    values = new double[length];
    floats = new float[widens ? length : 0];
    target = widens ? Span.of(floats) : Span.of(values);
  }

  /** Fills {@link #values} from an index on, and returns how many it holds. */
  int load(long index) {
    int count = (int) Math.min(LENGTH, source.length() - index);
    source.slice(index, count).copyTo(target);
    for (int i = 0; i < floats.length; i++) {
      values[i] = floats[i];
    }
    return count;
  }
}
