package com.example;

import mpi.MPI;
import mpi.MPIException;

/** Counts the ranks, in the dialect of Open MPI's Java bindings. */
public final class CountRanks {
  private CountRanks() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    int[] count = {1};
    MPI.COMM_WORLD.allReduce(count, 1, MPI.INT, MPI.SUM);
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.println(count[0] + " on " + MPI.COMM_WORLD.communicator().transport().name());
    }
    MPI.Finalize();
  }
}
