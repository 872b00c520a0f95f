package dev.tutti.engine.spi;

import java.util.List;

/** An observer that also decides the answers that depend on timing, as a simulator does. */
public interface Arbiter extends Observer {
  /** Nothing is reported complete this time. */
  int MISS = -1;

  /** The rank is to make progress, or idle, and ask again. */
  int UNDECIDED = -2;

  /**
   * Decides a query about calls that the program does not yet know to be over. A cancel waits until
   * the answer is 0, and then takes its course.
   *
   * @return the index of a call that is over (for a test, only if all are, or one has failed),
   *     {@link #MISS} unless the query waits, or {@link #UNDECIDED}
   */
  int decide(Query query, List<? extends Call> calls);
}
