package dev.tutti.spi;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.host.HostConversion;

/**
 * Computes in one {@link MemorySpace}, for one thread at a time. Data spans are in that space, and
 * share one element type unless they are converted. Spans of indices are on the host, hold ints or
 * longs, and count items. They never change, so a space may keep a copy for as long as the span
 * lives.
 */
public interface Workspace extends AutoCloseable {
  /** Allocates scratch memory, with any contents. */
  Span allocate(ElementType type, long length);

  /** Frees what {@link #allocate} gave. */
  void free(Span scratch);

  /** Copies elements between ranges that do not overlap. */
  void copy(Span from, long fromIndex, Span to, long toIndex, long count);

  /**
   * Copies floats to halves or halves to floats, as {@link Span#convertTo} does, between ranges
   * that do not overlap. By default the host does the work.
   */
  default void convert(Span from, long fromIndex, Span to, long toIndex, long count) {
    HostConversion.throughHost(from.slice(fromIndex, count), to.slice(toIndex, count));
  }

  /** Sets {@code result = left op right}, item by item. The result may be either operand. */
  void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count);

  /**
   * Copies item {@code indices[i]} of {@code from} to the i-th item from element {@code toIndex}
   * on. An item is {@code width} elements.
   */
  void gather(Span from, Span indices, Span to, long toIndex, int width);

  /**
   * Copies the i-th item from element {@code fromIndex} on to item {@code indices[i]} of {@code
   * to}. The indices are distinct.
   */
  void scatter(Span from, long fromIndex, Span indices, Span to, int width);

  /**
   * Like {@link #scatter}, but sets {@code to[indices[i]] = to[indices[i]] op from[i]} in order of
   * i, so indices may repeat. The width is a multiple of the op's.
   */
  void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width);

  @Override
  void close();
}
