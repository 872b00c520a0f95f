package dev.tutti.exact;

import dev.tutti.ElementType;
import dev.tutti.Span;
import org.jspecify.annotations.Nullable;

/** Checks spans, and adds their elements to an {@link Accumulator}. */
final class Terms {
  // Below this, clearing and draining the bins costs more than they save.
  private static final int LEAST_BINNED_LENGTH = 768;
  private static final int LEAST_BINNED_PRODUCTS = 64;

  private Terms() {}

  /** Why the span cannot be summed, or "". */
  static String problemWith(@Nullable Span span) {
    if (span == null) {
      return "a span is null";
    }
    if (span.type() != ElementType.DOUBLE && span.type() != ElementType.FLOAT) {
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
      throw new IllegalArgumentException(call + ": " + problem);
    }
  }

  static void add(Span values, Accumulator accumulator) {
    addAll(new DoubleView(values), null, values.length(), accumulator);
  }

  static void addProducts(Span x, Span y, Accumulator accumulator) {
    if (x.type() == ElementType.FLOAT) {
      addAll(new DoubleView(x), new DoubleView(y), x.length(), accumulator);
    } else {
      addDoubleProducts(new DoubleView(x), new DoubleView(y), x.length(), accumulator);
    }
  }

  /**
   * Only floats have a {@code y}: their product is exact as a double, and their views are copies.
   */
  private static void addAll(
      DoubleView x, @Nullable DoubleView y, long length, Accumulator accumulator) {
    Bins bins = length < LEAST_BINNED_LENGTH ? null : new Bins(accumulator);
    for (long at = 0; at < length; at += DoubleView.LENGTH) {
      int count = x.load(at);
      if (y != null) {
        y.load(at);
        for (int i = 0; i < count; i++) x.values[i] *= y.values[i];
      }
      add(x, count, bins, accumulator);
    }
    if (bins != null) {
      bins.drain();
    }
  }

  private static void addDoubleProducts(
      DoubleView x, DoubleView y, long length, Accumulator accumulator) {
    ProductBins bins = length < LEAST_BINNED_PRODUCTS ? null : new ProductBins(accumulator);
    for (long at = 0; at < length; at += DoubleView.LENGTH) {
      int count = x.load(at);
      y.load(at);
      int i = 0;
      for (; i < count && (bins == null || !accumulator.knowsSignOfZero()); i++) {
        accumulator.addProduct(x.values[x.start + i], y.values[y.start + i]);
      }
      if (bins != null) {
        bins.add(x.values, y.values, y.start - x.start, x.start + i, x.start + count);
      }
    }
    if (bins != null) {
      bins.drain();
    }
  }

  private static void add(
      DoubleView view, int count, @Nullable Bins bins, Accumulator accumulator) {
    int i = 0;
    for (; i < count && (bins == null || !accumulator.knowsSignOfZero()); i++) {
      accumulator.add(view.values[view.start + i]);
    }
    if (bins != null) {
      bins.add(view.values, view.start + i, view.start + count);
    }
  }
}
