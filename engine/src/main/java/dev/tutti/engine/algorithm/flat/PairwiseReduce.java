package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * {@link PairwiseReduceScatter}, after which each rank sends its piece to the root. Cost: p
 * messages, and under 2n bytes to any rank.
 */
public final class PairwiseReduce {
  private PairwiseReduce() {}

  public static void plan(Collective call, Plan plan) {
    if (call.rank != call.root()) {
      long count = call.pieceCount(call.rank);
      Span piece = plan.scratch(count);
      PairwiseReduceScatter.reduceShare(call, plan, piece, 0);
      plan.send(piece, 0, count, call.root());
      return;
    }
    Span output = call.output.span();
    PairwiseReduceScatter.reduceShare(call, plan, output, call.pieceAt(call.rank));
    for (int distance = 1; distance < call.size; distance++) {
      int source = call.after(call.rank, distance);
      plan.receive(output, call.pieceAt(source), call.pieceCount(source), source);
      plan.pace(distance);
    }
  }
}
