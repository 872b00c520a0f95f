package dev.tutti.engine;

import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Transport;
import dev.tutti.spi.Session;

/** One rank of a job. It lives as long as its transport, and serves any number of sessions. */
public final class Engine {
  private final RankState state;

  /** An engine that nobody watches. */
  public Engine(Transport transport, EngineSettings settings) {
    state = new RankState(transport, settings, null);
  }

  /** An engine that shows all calls to an observer. */
  public Engine(Transport transport, EngineSettings settings, Observer observer) {
    state = new RankState(transport, settings, observer);
  }

  /** Opens a new communicator of all ranks. This does not communicate. */
  public Session openSession() {
    state.guard.enter("Tutti.open");
    try {
      return new World(state);
    } finally {
      state.guard.leave();
    }
  }

  /** Whether a communicator from {@link #openSession} is open. */
  public boolean isInSession() {
    return state.openWorlds > 0;
  }
}
