package dev.tutti;

/** Decides exactly whether two spans share a byte, so that interleaved strides do not count. */
final class Overlap {
  private Overlap() {}

  static boolean between(Span a, Span b) {
    if (a.length() == 0
        || b.length() == 0
        || !a.memory().sharesAddressesWith(b.memory())
        || end(a) <= address(b, 0)
        || end(b) <= address(a, 0)) {
      return false;
    }
    long i = 0;
    long j = 0;
    while (i < a.length() && j < b.length()) {
      long runOfA = a.runLength(i);
      long runOfB = b.runLength(j);
      if (address(a, i) + runOfA * a.type().bytes() <= address(b, j)) {
        i += runOfA;
      } else if (address(b, j) + runOfB * b.type().bytes() <= address(a, i)) {
        j += runOfB;
      } else {
        return true;
      }
    }
    return false;
  }

  private static long address(Span span, long index) {
    return span.memory().address() + span.byteOffset(index);
  }

  private static long end(Span span) {
    return address(span, span.length() - 1) + span.type().bytes();
  }
}
