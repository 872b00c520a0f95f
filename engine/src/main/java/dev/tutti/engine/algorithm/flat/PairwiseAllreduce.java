package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * {@link PairwiseReduceScatter}, after which each rank sends its piece to all. Cost: 2(p - 1)
 * messages, and under 2n bytes from any rank.
 */
public final class PairwiseAllreduce {
  private PairwiseAllreduce() {}

  public static void plan(Collective call, Plan plan) {
    Span output = call.output.span();
    long mineAt = call.pieceAt(call.rank);
    PairwiseReduceScatter.reduceShare(call, plan, output, mineAt);
    for (int distance = 1; distance < call.size; distance++) {
      int source = call.after(call.rank, -distance);
      plan.send(output, mineAt, call.pieceCount(call.rank), call.after(call.rank, distance));
      plan.receive(output, call.pieceAt(source), call.pieceCount(source), source);
      plan.pace(distance);
    }
  }
}
