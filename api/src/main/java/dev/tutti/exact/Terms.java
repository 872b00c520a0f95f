package dev.tutti.exact;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import org.jspecify.annotations.Nullable;

/** Checks spans, and adds their elements to a {@link Tally}. */
final class Terms {
  // Below this, clearing and draining the bins costs more than they save.
  private static final int LEAST_BINNED_LENGTH = 768;

  private Terms() {}

  /** Why the span cannot be summed, or "". */
  static String problemWith(@Nullable Span span) {
    if (span == null) {
      return "a span is null";
    }
    if (!span.type().isFloatingPoint()) {
      return span + " holds neither doubles nor floats";
    }
    return span.memory().isAccessible() ? "" : span + " is freed, or belongs to another thread";
  }

  /** Why the spans cannot be multiplied, or "". */
  static String problemWith(@Nullable Span x, @Nullable Span y) {
    if (x != null && y != null && (x.type() != y.type() || x.length() != y.length())) {
      return x + " and " + y + " differ in type or length";
    }
    String problem = problemWith(x);
    return problem.isEmpty() ? problemWith(y) : problem;
  }

  static void refuse(String call, String problem) {
    if (!problem.isEmpty()) {
      throw new TuttiException(TuttiException.Kind.INVALID_ARGUMENT, call + ": " + problem);
    }
  }

  static void add(Span values, Tally tally) {
    Tile tile = new Tile(values);
    Bins bins = binsFor(values, tally);
    for (long at = 0; at < values.length(); at += Tile.LENGTH) {
      int count = tile.load(at);
      int i = 0;
      for (; i < count && (bins == null || !tally.knowsSignOfZero()); i++) {
        tally.add(tile.values[i]);
      }
      if (bins != null) {
        bins.add(tile.values, i, count);
      }
    }
    if (bins != null) {
      bins.drain();
    }
  }

  static void addProducts(Span x, Span y, Tally tally) {
    Tile xs = new Tile(x);
    Tile ys = new Tile(y);
    Bins bins = binsFor(x, tally);
    for (long at = 0; at < x.length(); at += Tile.LENGTH) {
      int count = xs.load(at);
      ys.load(at);
      int i = 0;
      for (; i < count && (bins == null || !tally.knowsSignOfZero()); i++) {
        tally.addProduct(xs.values[i], ys.values[i]);
      }
      if (bins != null && x.type() == ElementType.FLOAT) {
        // The product of two floats is exact as a double.
        for (int j = 0; j < count; j++) {
          xs.values[j] *= ys.values[j];
        }
        bins.add(xs.values, i, count);
      } else if (bins != null) {
        bins.addProducts(xs.values, ys.values, i, count);
      }
    }
    if (bins != null) {
      bins.drain();
    }
  }

  private static @Nullable Bins binsFor(Span span, Tally tally) {
    return span.length() < LEAST_BINNED_LENGTH ? null : new Bins(tally);
  }
}
