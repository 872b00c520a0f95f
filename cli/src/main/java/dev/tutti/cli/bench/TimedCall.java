package dev.tutti.cli.bench;

import java.util.List;

/** What the benchmark can time. */
public enum TimedCall {
  BARRIER,
  /** Between ranks 0 and 1; the time is for one way. */
  PINGPONG,
  ALLREDUCE,
  /** The root rotates, so that calls cannot pipeline. */
  BROADCAST,
  /** The size is per peer. */
  ALLTOALLV,
  /** Messages from rank 0 to rank 1, with no reply. */
  STREAM,
  /** The faces of a square tile of that size, on a periodic grid that is as square as can be. */
  HALO,
  /** The same on one row of ranks, so that what travels is columns. */
  COLUMNS,
  /** An index map's gather, in which each slot names a random entry of any rank. */
  INDEXMAP;

  /** What {@code bench/mpi_baseline.c} measures. */
  public static final List<TimedCall> BASELINE =
      List.of(BARRIER, PINGPONG, ALLREDUCE, BROADCAST, ALLTOALLV);
}
