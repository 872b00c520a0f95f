package dev.tutti.engine;

import dev.tutti.Communicator;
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
    return open(state, state.settings);
  }

  /**
   * Opens a new communicator of all ranks, on the engine that {@code existing} belongs to but with
   * other settings. All ranks do so alike. Credit is the rank's, so the new limit holds for all its
   * communicators until it opens the next. This does not communicate, except to give credit back.
   */
  public static Communicator openBeside(Communicator existing, EngineSettings settings) {
    if (!(existing instanceof EngineCommunicator own)) {
      throw new IllegalArgumentException("openBeside: no engine made " + existing);
    }
    return open(own.member.state, settings).world();
  }

  private static Session open(RankState state, EngineSettings settings) {
    state.guard.enter("Tutti.open");
    try {
      state.mailbox.limitCredit(settings.creditBytes());
      return new World(state, settings);
    } finally {
      state.guard.leave();
    }
  }

  /** Whether a communicator from {@link #openSession} is open. */
  public boolean isInSession() {
    return state.openWorlds > 0;
  }
}
