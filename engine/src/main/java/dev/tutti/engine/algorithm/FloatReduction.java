package dev.tutti.engine.algorithm;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Reduces a window of halves as a call on floats, and rounds the result. This serves every
 * algorithm for small data, where rounds cost more than bytes.
 */
final class FloatReduction {
  private final Collective call;
  private final Plan plan;
  private final Collective floats;
  private final Plan floatPlan;

  FloatReduction(Collective call, Plan plan) {
    this.call = call;
    this.plan = plan;
    floats = new Collective(call.rank, call.size);
    floatPlan = plan.of(floats);
  }

  void plan(Algorithm algorithm, RankLayout layout) {
    Operand input = call.input;
    int blocks = call.hasInputBlocks() ? call.size : 1;
    long longest = 0;
    for (int block = 0; block < blocks; block++) {
      longest = Math.max(longest, input.count(block));
    }
    floats.reset(call.kind(), call.root(), call.op());
    // Shorter blocks are padded, and nothing reads the results for the padding.
    Span values = use(floats.input, plan.partials(blocks * longest), longest);
    for (int block = 0; block < blocks; block++) {
      plan.copy(input.span(), input.at(block), values, block * longest, input.count(block));
    }
    Span results = use(floats.output, plan.partials(longest), longest);
    floatPlan.useTag(plan.tag());
    algorithm.plan(floats, floatPlan, layout);
    plan.fence();
    plan.copy(results, 0, call.output.span(), call.output.at(), call.output.count());
  }

  private static Span use(Operand operand, Span scratch, long blockLength) {
    operand.set(scratch, blockLength);
    operand.window(0, blockLength);
    return scratch;
  }
}
