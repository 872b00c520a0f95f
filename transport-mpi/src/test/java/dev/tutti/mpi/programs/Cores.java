package dev.tutti.mpi.programs;

import dev.tutti.Tutti;

/** Says how many cores the launcher has left rank 0. */
public final class Cores {
  private Cores() {}

  public static void main(String[] args) {
    int cores = Runtime.getRuntime().availableProcessors();
    Tutti.run(comm -> comm.printOnce(comm.size() + " ranks with " + cores + " cores"));
  }
}
