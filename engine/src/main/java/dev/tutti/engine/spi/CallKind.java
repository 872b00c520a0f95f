package dev.tutti.engine.spi;

/**
 * The operations that observers and transports see. All other calls are written on these. A
 * collective that is not listed shows as a routine.
 */
public enum CallKind {
  SEND("send"),
  RECEIVE("receive"),
  PROBE("probe"),
  /** An operation of a library, on its private channel. */
  ROUTINE("routine"),
  BARRIER("barrier"),
  BROADCAST("broadcast"),
  GATHER("gather"),
  GATHERV("gatherv"),
  SCATTER("scatter"),
  SCATTERV("scatterv"),
  ALLGATHER("allgather"),
  ALLGATHERV("allgatherv"),
  ALLTOALL("alltoall"),
  ALLTOALLV("alltoallv"),
  REDUCE("reduce"),
  ALLREDUCE("allreduce"),
  REDUCE_SCATTER("reduceScatter"),
  REDUCE_SCATTERV("reduceScatterv"),
  SCAN("scan"),
  EXCLUSIVE_SCAN("exclusiveScan"),
  /** An allgather of colours, keys and free communicator ids. */
  SPLIT("split"),
  /** An allreduce of free communicator ids. */
  DUPLICATE("duplicate");

  private final String method;

  CallKind(String method) {
    this.method = method;
  }

  /** Whether all ranks of the communicator make the call together. */
  public boolean isCollective() {
    return compareTo(BARRIER) >= 0;
  }

  /** The name of the method that users call. */
  @Override
  public String toString() {
    return method;
  }
}
