package dev.tutti.cli.sim;

import dev.tutti.launcher.process.OwnExit;
import dev.tutti.simulator.SimulatedJob;

/** The main class of the JVM that simulates all ranks. */
public final class SimMain {
  private SimMain() {}

  /** As on the other transports, a failure waits for no shutdown hook, even a running one. */
  public static void main(String[] args) {
    int status = SimulatedJob.run(args);
    if (status != 0) {
      OwnExit.halt(status);
    }
    System.exit(0);
  }
}
