package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Recursive doubling over the reduction tree: sibling subtrees swap values. Where the right one has
 * fewer ranks, the left spreads the result among its own by doubling. Cost: log p rounds of n
 * bytes, and at most twice that unless p is a power of two.
 */
public final class DoublingAllreduce {
  private DoublingAllreduce() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    reduce(call, plan, input.span(), call.output.span(), input.at(), input.count());
  }

  /** Reduces the same range of two spans, which may be one. */
  public static void reduce(
      Collective call, Plan plan, Span input, Span output, long at, long count) {
    Span mine = input;
    Span theirs = plan.scratch(count);
    for (int half = 1; half < call.size; half *= 2) {
      int rightStart = (call.rank & -(2 * half)) + half;
      int pairs = Math.min(half, call.size - rightStart);
      if (pairs <= 0) {
        continue;
      }
      int position = call.rank % half;
      if (position < pairs) {
        int peer = call.rank ^ half;
        plan.send(mine, at, count, peer);
        plan.receive(theirs, 0, count, peer);
        plan.fence();
        plan.reduceWith(peer, theirs, mine, at, output, at, count);
      }
      for (int informed = pairs; call.rank < rightStart && informed < half; informed *= 2) {
        if (position < informed && position + informed < half) {
          plan.send(output, at, count, call.rank + informed);
        } else if (position >= informed && position < 2 * informed) {
          plan.receive(output, at, count, call.rank - informed);
        }
        plan.fence();
      }
      mine = output;
    }
    plan.copy(mine, at, output, at, count);
  }
}
