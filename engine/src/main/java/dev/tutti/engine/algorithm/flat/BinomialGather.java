package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Collects equal blocks up a binomial tree. Cost: log p rounds, and scratch for a subtree's blocks.
 */
public final class BinomialGather {
  private BinomialGather() {}

  public static void plan(Collective call, Plan plan) {
    long count = call.input.count();
    int node = BinomialTree.node(call);
    int nodes = BinomialTree.subtree(call, node);
    Span collected = plan.scratch(nodes * count);
    plan.copy(call.input.span(), call.input.at(), collected, 0, count);
    for (int child = 1; child < nodes; child *= 2) {
      long childCount = BinomialTree.subtree(call, node + child) * count;
      plan.receive(collected, child * count, childCount, call.after(call.rank, child));
    }
    plan.fence();
    if (node != 0) {
      plan.send(collected, 0, nodes * count, BinomialTree.parent(call));
      return;
    }
    for (int i = 0; i < nodes; i++) {
      plan.copy(
          collected,
          i * count,
          call.output.span(),
          call.output.at(call.after(call.rank, i)),
          count);
    }
  }
}
