package dev.tutti.mpi.programs;

import dev.tutti.Tutti;

/** Lists the property {@code world.rank} of the job's ranks. */
public final class Part {
  private Part() {}

  public static void main(String[] args) {
    Tutti.run(comm ->
        comm.printOnce("java has " + comm.allgatherStrings(System.getProperty("world.rank"))));
  }
}
