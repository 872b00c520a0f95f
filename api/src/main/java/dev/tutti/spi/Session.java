package dev.tutti.spi;

import dev.tutti.Communicator;

/** One rank's use of a job, from opening its communicator to closing it. */
public interface Session {
  /** The communicator of all ranks. */
  Communicator world();

  /**
   * Ends the job because the rank's body threw.
   *
   * @return what to throw in its place, if the process lives on
   */
  RuntimeException fail(Throwable cause);
}
