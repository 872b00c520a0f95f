package dev.tutti.engine.algorithm;

import dev.tutti.Span;

/**
 * Reduces all blocks on all ranks, and keeps one. Cost: that of {@link DoublingAllreduce} for all
 * blocks.
 */
final class DoublingReduceScatter {
  private DoublingReduceScatter() {}

  static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    long total = 0;
    for (int owner = 0; owner < call.size; owner++) {
      total += input.count(owner);
    }
    Span all = plan.scratch(total);
    long packed = 0;
    long mineAt = 0;
    for (int owner = 0; owner < call.size; owner++) {
      if (owner == call.rank) {
        mineAt = packed;
      }
      plan.copy(input.span(), input.at(owner), all, packed, input.count(owner));
      packed += input.count(owner);
    }
    DoublingAllreduce.reduce(call, plan, all, all, 0, total);
    plan.copy(all, mineAt, call.output.span(), call.output.at(), call.output.count());
  }
}
