package dev.tutti.simulator;

import dev.tutti.Communicator;
import dev.tutti.RankBody;

/**
 * A rank's body that has a result. It extends {@link RankBody} so that a lambda which could be
 * either is taken for this; write one without a result in braces.
 *
 * @param <T> the result's type
 */
@FunctionalInterface
public interface RankFunction<T> extends RankBody {
  /** Runs one rank, and returns its result. */
  T apply(Communicator comm) throws Exception;

  @Override
  default void run(Communicator comm) throws Exception {
    apply(comm);
  }
}
