package dev.tutti.spi;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.function.BooleanSupplier;

/**
 * Collects the steps of one stage of a {@link Routine}, which run in order after it is planned.
 *
 * <p>A send, receive or call is only started in its turn; {@link #fence} and the end of the stage
 * wait for it. The other steps finish before the next begins. Indices and counts are in elements,
 * and the spans of a step may be in different memory spaces. A span of indices must never change
 * once a step has used it, as a device keeps a copy.
 */
public interface Steps {
  /** Starts a send. Messages with the same ranks and tag keep their order. */
  void send(Span data, long index, long count, int destination, long tag);

  /** Starts a receive of exactly {@code count} elements. There are no wildcards. */
  void receive(Span data, long index, long count, int source, long tag);

  /** Starts another routine on the same channel. */
  void call(Routine routine);

  /** Waits for every send, receive and call started so far. */
  void fence();

  /** Waits until the condition holds. It is polled whenever the rank makes progress. */
  void until(BooleanSupplier condition);

  /**
   * See {@link Workspace#copy}, or between floats and halves {@link Workspace#convert}. Copying a
   * range to itself does nothing.
   */
  void copy(Span from, long fromIndex, Span to, long toIndex, long count);

  /** Fills a range with the op's identity. */
  void fillWithIdentity(Op op, Span to, long index, long count);

  /** See {@link Workspace#reduce}. */
  void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count);

  /** See {@link Workspace#gather}. Here {@code from} and {@code to} share a memory space. */
  void gather(Span from, Span indices, Span to, long toIndex, int width);

  /** See {@link Workspace#scatter}. Here {@code from} and {@code to} share a memory space. */
  void scatter(Span from, long fromIndex, Span indices, Span to, int width);

  /** See {@link Workspace#scatterReduce}. Here {@code from} and {@code to} share a memory space. */
  void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width);

  /** Lends at least {@code length} elements, with any contents, until the stage ends. */
  Span scratch(MemorySpace space, ElementType type, long length);
}
