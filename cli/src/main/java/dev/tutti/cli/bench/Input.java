package dev.tutti.cli.bench;

import dev.tutti.ElementType;
import dev.tutti.Span;

/** A cell's input. If it is rewritten, it alternates between two versions. */
final class Input {
  /** How far the second version's values are shifted: a cache line. */
  private static final int SHIFT = 8;

  private final Span span;
  private final int rank;
  private final Span[] versions;
  private int version;

  Input(Span span, int rank, boolean rewritten) {
    this.span = span;
    this.rank = rank;
    if (rewritten) {
      Span both = Span.zeros(ElementType.DOUBLE, span.length() + SHIFT);
      Doubles.fill(both, i -> Doubles.of(rank, i));
      versions = new Span[] {both.slice(0, span.length()), both.slice(SHIFT, span.length())};
    } else {
      versions = new Span[0];
    }
  }

  Span span() {
    return span;
  }

  boolean isRewritten() {
    return versions.length > 0;
  }

  void reset() {
    version = 0;
    Doubles.fill(span, i -> Doubles.of(rank, i));
  }

  /** Every rank calls this before each call, so that all know the version. */
  void advance() {
    version ^= versions.length >> 1;
  }

  /** A rank calls this before it sends. */
  void rewrite() {
    if (isRewritten()) {
      versions[version].copyTo(span);
    }
  }

  /** What the given rank wrote last. */
  double valueAt(int writer, long index) {
    return Doubles.of(writer, index + (long) version * SHIFT);
  }
}
