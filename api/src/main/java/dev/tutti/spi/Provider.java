package dev.tutti.spi;

/** Connects a process to its job. Found with {@link java.util.ServiceLoader}, once per process. */
public interface Provider {
  /** The transport's name, as in the system property {@code tutti.transport}. */
  String name();

  /** Whether the calling thread is a rank that this provider runs, whatever the property says. */
  default boolean runsCurrentThread() {
    return false;
  }

  /** Starts a session. May be called again, also before an earlier session has ended. */
  Session open();
}
