package dev.tutti.simulator;

/** Ends a rank's thread once the run is over for it. An error, so that programs let it through. */
final class Unwind extends Error {
  private static final long serialVersionUID = 1L;

  Unwind() {
    super("the simulated rank has ended", null, false, false);
  }
}
