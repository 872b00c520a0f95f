package dev.tutti.engine.link;

/** How a rank passes the time, and what its clock says. */
public interface IdleStrategy {
  /**
   * Waits a little, because a blocking call has found nothing to do.
   *
   * @param attempt how often it has done so since anything happened
   * @return whether the wait is so long that the engine should look for finished peers
   */
  boolean idle(long attempt);

  /** Makes the present or the next {@link #idle} return soon. Any thread may call this. */
  default void wake() {}

  /** Gives way briefly, because a test or probe has found nothing and is about to return. */
  default void relax() {}

  default long nanoTime() {
    return System.nanoTime();
  }

  /** Notes time that the program says it has computed for, which only a virtual clock needs. */
  default void computed(long nanos) {}

  /** Notes likewise that a collective or a routine has copied so many bytes within this rank. */
  default void copied(long bytes) {}

  /** Notes likewise that one has combined two operands of so many bytes each. */
  default void reduced(long bytes) {}
}
