package dev.tutti.simulator.job;

import dev.tutti.output.LineMerger;
import java.time.Duration;

/**
 * Makes the standard streams behave as in a job of processes: whole lines, and input for rank 0.
 * They stay in place until the JVM ends, because the ranks' shutdown hooks use them too.
 */
public final class RankStreams implements AutoCloseable {
  // No delay, so that a seed always gives the same output.
  private final LineMerger merger = new LineMerger(System.out, System.err, Duration.ZERO);

  private RankStreams(boolean shown, boolean labelled, boolean repeated, boolean compared) {
    System.setOut(
        new RankOutput(
                rank -> merger.newOutput(rank, labelled),
                this::closeIfExiting,
                System.out.charset(),
                shown,
                compared)
            .printer());
    System.setErr(
        new RankOutput(
                rank -> merger.newError(rank, labelled),
                this::closeIfExiting,
                System.err.charset(),
                shown,
                false)
            .printer());
    System.setIn(new RootInput(System.in, repeated));
    // After a signal, nothing else would pass on the lines that are held.
    Runtime.getRuntime().addShutdownHook(new Thread(merger::close));
  }

  /** For one run. */
  public static RankStreams ofRun(boolean labelled) {
    return new RankStreams(true, labelled, false, false);
  }

  /** For a checker's runs, which all get the same input. Output that is compared is the result. */
  public static RankStreams ofChecker(boolean shown, boolean labelled, boolean compared) {
    return new RankStreams(shown, labelled, true, compared);
  }

  @Override
  public void close() {
    merger.close();
  }

  // Shutdown hooks run in any order, and one that prints may halt the JVM before ours has run.
  private void closeIfExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException exiting) {
      merger.close();
    }
  }
}
