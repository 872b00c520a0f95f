package dev.tutti.engine.solo;

import dev.tutti.TuttiException;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.ProfileSettings;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import java.util.List;

/** Gives a process that no launcher started a job of one rank. Sessions share nothing. */
public final class SoloProvider implements Provider {
  @Override
  public String name() {
    return SoloTransport.NAME;
  }

  @Override
  public Session open() {
    SoloTransport solo = new SoloTransport();
    if (ProfileSettings.isWanted()) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT,
          "Tutti.open: tutti.profile needs a job that 'tutti run' or an MPI launcher has started");
    }
    Connection connection = new Connection(solo, solo, solo, solo, null);
    return new RankEngine(connection, Tuning.fromSystemProperties(), List.of(), null).openSession();
  }
}
