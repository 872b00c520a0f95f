package dev.tutti.mpi.rank;

import dev.tutti.TuttiException;
import dev.tutti.engine.Engine;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import org.jspecify.annotations.Nullable;

/** Joins the MPI job once per process, and opens all sessions on that one connection. */
public final class MpiProvider implements Provider {
  private @Nullable Engine engine;
  private @Nullable TuttiException refusal;

  /** Does not load MPI. */
  public MpiProvider() {}

  @Override
  public String name() {
    return "mpi";
  }

  @Override
  public Session open() {
    return engine().openSession();
  }

  // MPI can be initialised only once, so a failure is final too.
  private synchronized Engine engine() {
    if (engine == null) {
      if (refusal != null) {
        throw refusal;
      }
      try {
        engine = Startup.connect();
      } catch (TuttiException e) {
        refusal = new TuttiException(e.kind(), "Tutti.open: " + e.getMessage(), e.getCause());
        throw refusal;
      }
    }
    return engine;
  }
}
