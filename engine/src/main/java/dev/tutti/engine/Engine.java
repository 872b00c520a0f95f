package dev.tutti.engine;

import dev.tutti.Communicator;
import dev.tutti.engine.adapter.TransportAdapter;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Transport;
import dev.tutti.spi.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rank of a job, on a transport from outside Tutti. It lives as long as its transport, and
 * serves any number of sessions. One that a provider makes when {@code Tutti.open} calls it gets
 * the journal and the timeout report of its job.
 */
@SuppressWarnings("deprecation") // Transport is.
public final class Engine {
  private final RankEngine engine;

  /** An engine with no observer of your own. */
  public Engine(Transport transport, EngineSettings settings) {
    this(transport, settings, List.of(), null);
  }

  /**
   * An engine that shows all calls to an observer. An {@link Arbiter} also decides their answers.
   */
  public Engine(Transport transport, EngineSettings settings, Observer observer) {
    this(
        transport,
        settings,
        List.of(observer),
        observer instanceof Arbiter arbiter ? arbiter : null);
  }

  private Engine(
      Transport transport,
      EngineSettings settings,
      List<Observer> observers,
      @Nullable Arbiter arbiter) {
    engine =
        RankEngine.ofProcess(
            TransportAdapter.connect(transport), settings.tuning, observers, arbiter);
  }

  /** Opens a new communicator of all ranks. This does not communicate. */
  public Session openSession() {
    return engine.openSession();
  }

  /**
   * Opens a new communicator of all ranks, on the engine that {@code existing} belongs to but with
   * other settings. All ranks do so alike. Credit is the rank's, so the new limit holds for all its
   * communicators until it opens the next. This does not communicate, except to give credit back.
   */
  public static Communicator openBeside(Communicator existing, EngineSettings settings) {
    return RankEngine.openBeside(existing, settings.tuning);
  }

  /** Whether a communicator from {@link #openSession} is open. */
  public boolean isInSession() {
    return engine.isInSession();
  }
}
