package dev.tutti.simulator.log;

/** How much of a run is written down. */
public enum Tracing {
  OFF,
  /**
   * The first calls, up to the limit. After those, the run is as fast as one that is not traced.
   */
  START,
  /** Also the last calls, and the source line of any that a report may name. */
  WHOLE
}
