package dev.tutti.simulator.network;

/** The link of each host, on which all its ranks' packets queue, once for each direction. */
final class HostLinks {
  private final double bytesPerSecond;
  private final long[] sendingUntil;
  private final long[] receivingUntil;

  HostLinks(int hosts, double bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
    sendingUntil = new long[hosts];
    receivingUntil = new long[hosts];
  }

  /** Queues a packet, and returns when it is through both links. Call this in the order of time. */
  long pass(int from, int to, long bytes, long nowNanos) {
    long nanos = PacketRouter.nanos(bytes, bytesPerSecond);
    long start = Math.max(nowNanos, sendingUntil[from]);
    sendingUntil[from] = start + nanos;
    receivingUntil[to] = Math.max(start, receivingUntil[to]) + nanos;
    return receivingUntil[to];
  }
}
