package dev.tutti.mpi.rank;

import dev.tutti.TuttiException;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.mpi.site.LibrarySearch;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import org.jspecify.annotations.Nullable;

/** Joins the MPI job once per process, and opens all sessions on that one connection. */
public final class MpiProvider implements Provider {
  private static @Nullable RankEngine engine;
  private static @Nullable TuttiException refusal;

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

  /**
   * Joins the job for a program that has ended without loading MPI. The other ranks would wait for
   * it in {@code MPI_Init} for ever; now they learn that it has finished.
   */
  public static void joinIfAbsent() {
    if (LibrarySearch.loadedAlready().isEmpty()) {
      try {
        var _ = engine();
      } catch (TuttiException _) {
        // This program has not needed MPI. A rank that does reports the same problem.
      }
    }
  }

  // MPI can be initialised only once, so a failure is final too.
  @SuppressWarnings("StaticAssignmentOfThrowable")
  private static synchronized RankEngine engine() {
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
