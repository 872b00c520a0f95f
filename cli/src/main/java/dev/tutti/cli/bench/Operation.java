package dev.tutti.cli.bench;

/** What the benchmark can time. */
public enum Operation {
  BARRIER,
  /** Between ranks 0 and 1; the time is for one way. */
  PINGPONG,
  ALLREDUCE,
  /** The root rotates, so that calls cannot pipeline. */
  BROADCAST,
  /** The size is per peer. */
  ALLTOALLV
}
