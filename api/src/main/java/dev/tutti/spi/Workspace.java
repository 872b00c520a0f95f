package dev.tutti.spi;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;

/**
 * Computes in one {@link MemorySpace}, for one thread at a time. All spans are in that space. Data
 * spans share one element type; spans of indices hold ints or longs, and count items.
 */
public interface Workspace extends AutoCloseable {
  /** Allocates scratch memory, with any contents. */
  Span allocate(ElementType type, long length);

  /** Frees what {@link #allocate} gave. */
  void free(Span scratch);

  /** Copies elements between ranges that do not overlap. */
  void copy(Span from, long fromIndex, Span to, long toIndex, long count);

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

  /** Sets {@code to[i] = from[indices[i]]}, for items of {@code width} elements. */
  void gather(Span from, Span indices, Span to, int width);

  /** Sets {@code to[indices[i]] = from[i]}, for distinct indices and items of {@code width}. */
  void scatter(Span from, Span indices, Span to, int width);

  /** Sets {@code to[indices[i]] = to[indices[i]] op from[i]}, in order of i. */
  void scatterReduce(Op op, Span from, Span indices, Span to);

  @Override
  void close();
}
