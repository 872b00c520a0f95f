package com.example;

import mpi.MPI;

/** Counts the ranks, in the dialect of MPJ Express. */
public final class CountRanks {
  private CountRanks() {}

  public static void main(String[] args) {
    MPI.Init(args);
    int[] count = new int[1];
    MPI.COMM_WORLD.Reduce(new int[] {1}, 0, count, 0, 1, MPI.INT, MPI.SUM, 0);
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.println(count[0]);
    }
    MPI.Finalize();
  }
}
