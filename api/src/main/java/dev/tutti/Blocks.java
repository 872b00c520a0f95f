package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.copy.IndexArrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A span cut into one block per rank, for the collectives whose ranks have unequal shares. */
public final class Blocks {
  private final Span span;
  private final long[] counts;
  private final long[] offsets;
  private final boolean disjoint;

  private Blocks(Span span, long[] counts, long[] offsets) {
    requireNonNull(span, "Blocks.of: the span is null");
    if (counts.length != offsets.length) {
      throw new IllegalArgumentException(
          "Blocks.of: %d counts but %d offsets".formatted(counts.length, offsets.length));
    }
    for (int rank = 0; rank < counts.length; rank++) {
      if (counts[rank] < 0 || offsets[rank] < 0 || counts[rank] > span.length() - offsets[rank]) {
        throw new IllegalArgumentException(
            "Blocks.of: the block for rank %d, with count %d at offset %d, does not fit in %s"
                .formatted(rank, counts[rank], offsets[rank], span));
      }
    }
    this.span = span;
    this.counts = counts;
    this.offsets = offsets;
    this.disjoint = isAscending(null) || isAscending(byOffset());
  }

  /** Blocks that follow one another from the start of the span. */
  public static Blocks of(Span span, long... counts) {
    return adjacent(span, counts.clone());
  }

  /** Blocks that follow one another from the start of the span. */
  public static Blocks of(Span span, int[] counts) {
    return adjacent(span, IndexArrays.widen(counts));
  }

  /** Blocks at offsets in any order, with gaps if wanted. */
  public static Blocks of(Span span, long[] counts, long[] offsets) {
    return new Blocks(span, counts.clone(), offsets.clone());
  }

  /** Blocks at offsets in any order, with gaps if wanted. */
  public static Blocks of(Span span, int[] counts, int[] offsets) {
    return new Blocks(span, IndexArrays.widen(counts), IndexArrays.widen(offsets));
  }

  /** New zeroed blocks that follow one another. */
  static Blocks zeros(ElementType type, long[] counts) {
    long length = 0;
    for (long count : counts) {
      length += count;
    }
    return of(Span.zeros(type, length), counts);
  }

  private static Blocks adjacent(Span span, long[] counts) {
    long[] offsets = new long[counts.length];
    for (int rank = 1; rank < counts.length; rank++) {
      offsets[rank] = offsets[rank - 1] + counts[rank - 1];
    }
    return new Blocks(span, counts, offsets);
  }

  /** The span that holds all blocks. */
  public Span span() {
    return span;
  }

  /** The number of blocks. */
  public int size() {
    return counts.length;
  }

  /** The number of elements in a rank's block. */
  public long count(int rank) {
    return counts[checked("count", rank)];
  }

  /** The index in {@link #span()} at which a rank's block starts. */
  public long offset(int rank) {
    return offsets[checked("offset", rank)];
  }

  /** A view of a rank's block. */
  public Span block(int rank) {
    return span.slice(offsets[checked("block", rank)], counts[rank]);
  }

  /** A copy of the counts, by rank. */
  public long[] counts() {
    return counts.clone();
  }

  /** Whether no two blocks share an element, as blocks that receive must not. */
  public boolean isDisjoint() {
    return disjoint;
  }

  @Override
  public String toString() {
    return span + " in " + counts.length + " blocks";
  }

  private int checked(String method, int rank) {
    if (rank < 0 || rank >= counts.length) {
      throw new IllegalArgumentException(
          "Blocks.%s: rank %d is outside 0..%d".formatted(method, rank, counts.length - 1));
    }
    return rank;
  }

  private int[] byOffset() {
    return IntStream.range(0, counts.length)
        .boxed()
        .sorted(Comparator.comparingLong(rank -> offsets[rank]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** Whether each block starts after the one before, in this order of ranks or else their own. */
  private boolean isAscending(int @Nullable [] order) {
    long end = 0;
    for (int i = 0; i < counts.length; i++) {
      int rank = order == null ? i : order[i];
      if (counts[rank] > 0) {
        if (offsets[rank] < end) {
          return false;
        }
        end = offsets[rank] + counts[rank];
      }
    }
    return true;
  }
}
