package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Rank 0 collects all values, folds them over the tree and sends the result to all. Cost: 2(p - 1)
 * messages and scratch for p values at rank 0, but every other rank needs a core only once.
 */
public final class StarAllreduce {
  private StarAllreduce() {}

  public static void plan(Collective call, Plan plan) {
    Span input = call.input.span();
    Span output = call.output.span();
    long at = call.input.at();
    long count = call.input.count();
    if (call.rank != 0) {
      plan.send(input, at, count, 0);
      plan.fence();
      plan.receive(output, at, count, 0);
      return;
    }
    Span slots = plan.scratch(call.size * count);
    for (int source = 1; source < call.size; source++) {
      plan.receive(slots, source * count, count, source);
    }
    plan.fence();
    PairwiseReduceScatter.fold(call, plan, slots, at, count, output, at);
    for (int destination = 1; destination < call.size; destination++) {
      plan.send(output, at, count, destination);
    }
  }
}
