package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.algorithm.flat.DoublingReduceScatter;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Reduces all blocks on all ranks, and keeps one. Between hosts: as {@link LeaderAllreduce} for all
 * blocks.
 */
public final class LeaderReduceScatter {
  private LeaderReduceScatter() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Operand input = call.input;
    Span all = DoublingReduceScatter.pack(call, plan);
    LeaderAllreduce.reduce(plan, hosts, all, all, 0, input.countBefore(call.size));
    plan.copy(
        all,
        input.countBefore(call.rank),
        call.output.span(),
        call.output.at(),
        call.output.count());
  }
}
