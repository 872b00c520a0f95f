package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Reduces all blocks on all ranks, and keeps one. Cost: that of {@link DoublingAllreduce} for all
 * blocks.
 */
public final class DoublingReduceScatter {
  private DoublingReduceScatter() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    Span all = pack(call, plan);
    DoublingAllreduce.reduce(call, plan, all, all, 0, input.countBefore(call.size));
    plan.copy(
        all,
        input.countBefore(call.rank),
        call.output.span(),
        call.output.at(),
        call.output.count());
  }

  /** Copies the windows of all input blocks into scratch memory, one after another. */
  public static Span pack(Collective call, Plan plan) {
    Operand input = call.input;
    Span all = plan.scratch(input.countBefore(call.size));
    long packed = 0;
    for (int owner = 0; owner < call.size; owner++) {
      plan.copy(input.span(), input.at(owner), all, packed, input.count(owner));
      packed += input.count(owner);
    }
    return all;
  }
}
