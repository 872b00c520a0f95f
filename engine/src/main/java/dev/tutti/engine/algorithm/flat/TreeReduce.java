package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Folds up the reduction tree. A subtree's value goes to the root if that is in it, and otherwise
 * to its lowest rank. Cost: log p rounds of n bytes.
 */
public final class TreeReduce {
  private TreeReduce() {}

  public static void plan(Collective call, Plan plan) {
    long count = call.input.count();
    boolean isRoot = call.rank == call.root();
    Span mine = call.input.span();
    long mineAt = call.input.at();
    Span theirs = plan.scratch(count);
    Span result = isRoot ? call.output.span() : plan.scratch(count);
    long resultAt = isRoot ? call.output.at() : 0;
    for (int half = 1; half < call.size; half *= 2) {
      int siblingStart = (call.rank ^ half) & -half;
      if (siblingStart >= call.size) {
        continue;
      }
      int peer = holder(call, siblingStart, half);
      if (holder(call, call.rank & -(2 * half), 2 * half) != call.rank) {
        plan.send(mine, mineAt, count, peer);
        return;
      }
      plan.receive(theirs, 0, count, peer);
      plan.fence();
      plan.reduceWith(peer, theirs, mine, mineAt, result, resultAt, count);
      mine = result;
      mineAt = resultAt;
    }
    plan.copy(mine, mineAt, result, resultAt, count);
  }

  private static int holder(Collective call, int start, int ranks) {
    return call.root() >= start && call.root() < start + ranks ? call.root() : start;
  }
}
