package dev.tutti.launcher;

import dev.tutti.spi.Unstable;

/**
 * The rank that waits for a debugger before it starts.
 *
 * @param port a port on the loopback address of the rank's host, or 0 for any free one
 */
@Unstable
public record Debugger(int rank, int port) {
  private static final int HIGHEST_PORT = 65_535;

  /** Throws a {@link LaunchException} if the port is out of range. */
  public Debugger {
    if (port < 0 || port > HIGHEST_PORT) {
      throw new LaunchException(
          "the debugger's port is %d, but must be from 0 to %d".formatted(port, HIGHEST_PORT));
    }
  }

  /** The option for the JVM that runs the rank, which then prints its port. */
  public String jvmOption() {
    return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + port;
  }
}
