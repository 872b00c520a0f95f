package dev.tutti.engine.algorithm;

import dev.tutti.Op;
import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.engine.algorithm.flat.DoublingAllreduce;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Counts the ranks whose data is not on the host, so that all choose the same chunk. A step on a
 * device costs as much as moving megabytes there, and more if processes take turns on it.
 */
final class DeviceCount {
  private static final long SOME_RANKS_CHUNK_BYTES = 16 << 20;
  private static final long ALL_RANKS_CHUNK_BYTES = 256 << 20;

  private final int[] offHost;
  private final int ranks;

  /** Lists the steps of the count. */
  DeviceCount(Collective call, Plan plan) {
    offHost = new int[] {call.mainOperand().span().isOnHost() ? 0 : 1};
    ranks = call.size;
    Span cell = Span.of(offHost);
    Collective sum = new Collective(call.rank, call.size);
    sum.reset(CallType.ALLREDUCE, PointToPoint.NO_RANK, Op.SUM);
    sum.output.set(cell);
    DoublingAllreduce.reduce(sum, plan.of(sum), cell, cell, 0, 1);
  }

  /** Once the steps are complete: the size of a chunk. */
  long chunkBytes(long onHost) {
    if (offHost[0] == 0) {
      return onHost;
    }
    return offHost[0] == ranks ? ALL_RANKS_CHUNK_BYTES : SOME_RANKS_CHUNK_BYTES;
  }
}
