package dev.tutti.engine.plan;

import dev.tutti.Blocks;
import dev.tutti.Span;
import dev.tutti.engine.memory.Workspaces;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a collective reads or writes on this rank: a span, perhaps cut into one block per rank.
 * Algorithms see it through a window, which is the current chunk of the span or of each block.
 */
public final class Operand {
  private Span span = Workspaces.NO_SPAN;
  private @Nullable Blocks uneven;
  private long blockLength;
  private long windowStart;
  private long windowLength;

  Operand() {}

  /** Sets a span that is used as a whole. */
  public void set(Span span) {
    set(span, span.length());
  }

  /** Sets a span of equal blocks. */
  public void set(Span span, long blockLength) {
    this.span = span;
    this.blockLength = blockLength;
    this.uneven = null;
  }

  /** Sets unequal blocks. */
  public void set(Blocks blocks) {
    this.span = blocks.span();
    this.uneven = blocks;
  }

  /** The whole span. */
  public Span span() {
    return span;
  }

  /** Whether this rank has such an operand. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isPresent() {
    return span != Workspaces.NO_SPAN;
  }

  /** The parts of the span that the call uses. */
  public List<Span> parts() {
    Blocks blocks = uneven;
    if (blocks == null) {
      return isPresent() ? List.of(span) : List.of();
    }
    return IntStream.range(0, blocks.size())
        .mapToObj(rank -> span.slice(blocks.offset(rank), blocks.count(rank)))
        .toList();
  }

  /** Replaces the span with a copy. */
  public void detach() {
    if (isPresent()) {
      span = span.copy();
    }
  }

  /** The unequal blocks, if that is what this is. */
  @Nullable Blocks uneven() {
    return uneven;
  }

  /** The length of the span, or of its longest block. */
  public long extent() {
    if (uneven == null) {
      return blockLength;
    }
    long longest = 0;
    for (int rank = 0; rank < uneven.size(); rank++) {
      longest = Math.max(longest, uneven.count(rank));
    }
    return longest;
  }

  public void window(long start, long length) {
    windowStart = start;
    windowLength = length;
  }

  /** Where the window starts in a span that is used as a whole. */
  public long at() {
    return windowStart;
  }

  /** Where the window starts in a rank's block. */
  public long at(int rank) {
    return (uneven == null ? rank * blockLength : uneven.offset(rank)) + windowStart;
  }

  /** The elements in the window of a span that is used as a whole. */
  public long count() {
    return inWindow(blockLength);
  }

  /** The elements in the window of a rank's block. */
  public long count(int rank) {
    return inWindow(uneven == null ? blockLength : uneven.count(rank));
  }

  /** The elements in the windows of the blocks of all lower ranks. */
  public long countBefore(int rank) {
    long count = 0;
    for (int lower = 0; lower < rank; lower++) {
      count += count(lower);
    }
    return count;
  }

  private long inWindow(long length) {
    return Math.max(0, Math.min(length - windowStart, windowLength));
  }
}
