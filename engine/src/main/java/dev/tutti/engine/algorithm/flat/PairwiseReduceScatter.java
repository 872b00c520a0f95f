package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Each rank collects all ranks' values for its share, and folds them over the tree by itself. Cost:
 * p - 1 messages, under n bytes from any rank, and scratch for p shares.
 */
public final class PairwiseReduceScatter {
  private PairwiseReduceScatter() {}

  public static void plan(Collective call, Plan plan) {
    reduceShare(call, plan, call.output.span(), call.output.at());
  }

  /** Puts the reduction of this rank's share at the given place. */
  static void reduceShare(Collective call, Plan plan, Span result, long resultAt) {
    Span slots = collectShare(call, plan);
    fold(call, plan, slots, call.shareAt(call.rank), call.shareCount(call.rank), result, resultAt);
  }

  /** Folds a slot per rank, for which this rank's value is in its input at {@code inputAt}. */
  static void fold(
      Collective call,
      Plan plan,
      Span slots,
      long inputAt,
      long count,
      Span result,
      long resultAt) {
    Span input = call.input.span();
    Span partials = call.size > 2 ? plan.partialsFor(slots, call.size * count) : slots;
    for (int half = 1; half < call.size; half *= 2) {
      boolean isLast = half >= call.size - half;
      for (int left = 0; left + half < call.size; left += 2 * half) {
        int right = left + half;
        boolean isLeftSingle = half == 1;
        boolean isRightSingle = half == 1 || right == call.size - 1;
        boolean isLeftOwn = isLeftSingle && left == call.rank;
        boolean isRightOwn = isRightSingle && right == call.rank;
        plan.reduce(
            isLeftOwn ? input : isLeftSingle ? slots : partials,
            isLeftOwn ? inputAt : left * count,
            isRightOwn ? input : isRightSingle ? slots : partials,
            isRightOwn ? inputAt : right * count,
            isLast ? result : partials,
            isLast ? resultAt : left * count,
            count);
      }
    }
    if (call.size == 1) {
      plan.copy(input, inputAt, result, resultAt, count);
    }
  }

  /**
   * Returns a slot per rank with that rank's values for this rank's share; its own is not filled.
   */
  static Span collectShare(Collective call, Plan plan) {
    long count = call.shareCount(call.rank);
    Span slots = plan.scratch(call.size * count);
    for (int distance = 1; distance < call.size; distance++) {
      int owner = call.after(call.rank, distance);
      int source = call.after(call.rank, -distance);
      plan.send(call.input.span(), call.shareAt(owner), call.shareCount(owner), owner);
      plan.receive(slots, source * count, count, source);
      plan.pace(distance);
    }
    plan.fence();
    return slots;
  }
}
