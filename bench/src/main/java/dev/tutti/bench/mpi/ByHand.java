package dev.tutti.bench.mpi;

import java.lang.foreign.MemorySegment;

/** A binding called directly, with blocking calls on MPI's world communicator. */
interface ByHand {
  /** A round trip between ranks 0 and 1. */
  Step pingPong(int rank, MemorySegment data);

  /** What is timed. */
  interface Step {
    void run() throws Throwable;
  }
}
