package dev.tutti.partition;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import org.jspecify.annotations.Nullable;

/** Turns figures about the positions given here into figures about all, wherever those are. */
final class AllPositions {
  static final AllPositions ALL_HERE = new AllPositions(null);

  private final @Nullable Communicator comm;

  private AllPositions(@Nullable Communicator comm) {
    this.comm = comm;
  }

  static AllPositions spreadOver(Communicator comm) {
    return new AllPositions(comm);
  }

  /** Combines, in place, with the figures of all other positions. */
  void combine(Span figures, Op op) {
    if (comm != null) {
      comm.allreduce(figures, op);
    }
  }

  /** The sums of the counts of the positions that come before the ones here. */
  long[] sumBefore(long[] counts) {
    long[] sums = new long[counts.length];
    if (comm != null) {
      comm.exclusiveScan(Span.of(counts), Span.of(sums), Op.SUM);
    }
    return sums;
  }
}
