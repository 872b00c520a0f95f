package dev.tutti.spi;

import dev.tutti.Span;
import java.util.List;

/**
 * A resumable operation, written as stages of steps. A stage is planned when all steps of the one
 * before are complete, so it can depend on data that has arrived.
 */
@FunctionalInterface
public interface Routine {
  /**
   * Lists the steps of a stage. It must not block, or call a communicator.
   *
   * @param stage counts from 0 at each start
   * @return whether another stage follows
   */
  boolean plan(Steps steps, long stage);

  /** The program's memory that it only reads, for the checker to watch while it is pending. */
  default List<Span> reads() {
    return List.of();
  }

  /** Like {@link #reads}, for the memory that it may write. No two of these spans overlap. */
  default List<Span> writes() {
    return List.of();
  }
}
