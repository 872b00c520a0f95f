package dev.tutti;

import dev.tutti.kernel.SortKeys;

/**
 * A minimum or maximum, and where it was found.
 *
 * @param value the extreme value
 * @param location the lowest location that any rank gave with that value
 */
public record Located(double value, long location) {
  static Located reduce(Reductions ranks, double value, long location, Op op) {
    // As longs, so that no location is rounded.
    long[] pair = {SortKeys.of(value, op.kind() == Op.Kind.MIN_LOC), location};
    ranks.allreduce(Span.of(pair), op);
    return new Located(SortKeys.value(pair[0]), pair[1]);
  }
}
