package dev.tutti.simulator;

import java.io.InputStream;

/**
 * Makes the standard streams behave as in a job of processes: whole lines, and input for rank 0.
 */
final class RankStreams implements AutoCloseable {
  private final InputStream in = System.in;
  private final RankOutput out;
  private final RankOutput err;

  private RankStreams(boolean shown, boolean labelled, boolean repeated) {
    out = new RankOutput(System.out, shown, labelled, repeated);
    err = new RankOutput(System.err, shown, labelled, false);
    System.setOut(out.printer());
    System.setErr(err.printer());
    System.setIn(new RootInput(in, repeated));
  }

  /** For one run. */
  static RankStreams ofRun(boolean labelled) {
    return new RankStreams(true, labelled, false);
  }

  /** For a checker's runs, each of which gets the same input, and has its output as its result. */
  static RankStreams ofChecker(boolean shown, boolean labelled) {
    return new RankStreams(shown, labelled, true);
  }

  @Override
  public void close() {
    out.finishLines();
    err.finishLines();
    System.setOut(out.target);
    System.setErr(err.target);
    System.setIn(in);
  }
}
