package dev.tutti.cli.bench;

import dev.tutti.Span;
import java.util.function.LongToDoubleFunction;

/** Writes and checks spans of doubles in bulk, which suits every memory space. */
final class Doubles {
  private static final int TILE = 1 << 16;

  private Doubles() {}

  /** A rank's input. These are whole numbers, so that sums are exact in any order. */
  static double of(int rank, long index) {
    return 1_000_000_007.0 * rank + (double) index;
  }

  static void fill(Span span, LongToDoubleFunction value) {
    double[] tile = new double[(int) Math.min(TILE, span.length())];
    for (long start = 0; start < span.length(); start += TILE) {
      int length = (int) Math.min(TILE, span.length() - start);
      for (int i = 0; i < length; i++) {
        tile[i] = value.applyAsDouble(start + i);
      }
      Span.of(tile).slice(0, length).copyTo(span.slice(start, length));
    }
  }

  static void check(String what, Span span, LongToDoubleFunction expected) {
    for (long start = 0; start < span.length(); start += TILE) {
      double[] tile = span.slice(start, Math.min(TILE, span.length() - start)).toDoubleArray();
      for (int i = 0; i < tile.length; i++) {
        double wanted = expected.applyAsDouble(start + i);
        if (Double.compare(tile[i], wanted) != 0) {
          throw new IllegalStateException(
              "%s gave %s at index %d of %s, not %s"
                  .formatted(what, tile[i], start + i, span, wanted));
        }
      }
    }
  }
}
