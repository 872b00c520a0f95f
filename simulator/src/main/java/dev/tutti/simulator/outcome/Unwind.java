package dev.tutti.simulator.outcome;

/** Ends a rank's thread once the run is over for it. An error, so that programs let it through. */
public final class Unwind extends Error {
  private static final long serialVersionUID = 1L;

  public Unwind() {
    super("the simulated rank has ended", null, false, false);
  }
}
