package dev.tutti.simulator;

import dev.tutti.TuttiException;
import dev.tutti.simulator.network.SimulatedTransport;
import dev.tutti.simulator.run.Rank;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import dev.tutti.spi.Unstable;

/**
 * Connects {@code Tutti.run} on a simulated rank's thread to that rank. Not for programs to call.
 */
@Unstable
public final class SimulatorProvider implements Provider {
  /** For {@link java.util.ServiceLoader}. */
  public SimulatorProvider() {}

  @Override
  public String name() {
    return SimulatedTransport.NAME;
  }

  @Override
  public boolean runsCurrentThread() {
    return Rank.current() != null;
  }

  @Override
  public Session open() {
    Rank rank = Rank.current();
    if (rank == null) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "Tutti.open: thread '%s' belongs to no simulated rank; start the program with 'tutti run -t sim' or Simulator.run, and open from a rank's own threads"
              .formatted(Thread.currentThread().getName()));
    }
    return rank.engine.openSession();
  }
}
