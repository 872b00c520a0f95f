package dev.tutti.simulator.setup;

/** What a run is for. */
public enum Mode {
  /** Only what would fail in production fails. */
  PLAIN,
  /** Misused spans, and whatever is left over, fail too. */
  CHECKED,
  /** Things happen in the order of virtual time. */
  TIMED
}
