package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Hands equal blocks down a binomial tree. Cost: log p rounds, and scratch for a subtree's blocks.
 */
public final class BinomialScatter {
  private BinomialScatter() {}

  public static void plan(Collective call, Plan plan) {
    long count = call.output.count();
    int node = BinomialTree.node(call);
    int nodes = BinomialTree.subtree(call, node);
    Span held = plan.scratch(nodes * count);
    if (node == 0) {
      for (int i = 0; i < nodes; i++) {
        plan.copy(
            call.input.span(), call.input.at(call.after(call.rank, i)), held, i * count, count);
      }
    } else {
      plan.receive(held, 0, nodes * count, BinomialTree.parent(call));
      plan.fence();
    }
    for (int child = BinomialTree.farthestChild(call); child > 0; child /= 2) {
      long childCount = BinomialTree.subtree(call, node + child) * count;
      plan.send(held, child * count, childCount, call.after(call.rank, child));
    }
    plan.copy(held, 0, call.output.span(), call.output.at(), count);
  }
}
