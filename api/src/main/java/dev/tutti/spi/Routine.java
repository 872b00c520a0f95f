package dev.tutti.spi;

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
}
