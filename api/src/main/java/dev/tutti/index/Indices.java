package dev.tutti.index;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.copy.IndexArrays;
import dev.tutti.setup.CollectiveSetup;
import java.util.Arrays;

/** Reads the lists of indices and ranks that maps are made from. */
final class Indices {
  private static final int LONGEST_LIST = Integer.MAX_VALUE - 8;

  private Indices() {}

  /** Floating-point spans are refused, as they cannot hold every index. */
  static long[] read(Span span, String name) {
    return switch (requireNonNull(span, name + " is null").type()) {
      case LONG -> span.toLongArray();
      case INT -> IndexArrays.widen(span.toIntArray());
      default -> throw CollectiveSetup.problem("%s are %s, not ints or longs", name, span);
    };
  }

  static void requireListable(long count) {
    if (count > LONGEST_LIST) {
      throw CollectiveSetup.problem(
          "%d items need indices, but the limit is %d", count, LONGEST_LIST);
    }
  }

  /** The values at these places. Plain loops leave the JIT less to do than streams would. */
  static long[] select(long[] values, long[] places) {
    long[] selected = new long[places.length];
    for (int i = 0; i < places.length; i++) {
      selected[i] = values[(int) places[i]];
    }
    return selected;
  }

  /** Each index once, in ascending order. */
  static long[] distinct(long[] indices) {
    long[] sorted = indices.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (long index : sorted) {
      if (count == 0 || sorted[count - 1] != index) {
        sorted[count++] = index;
      }
    }
    return Arrays.copyOf(sorted, count);
  }
}
