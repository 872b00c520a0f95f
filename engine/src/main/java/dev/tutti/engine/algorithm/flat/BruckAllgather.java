package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Each rank doubles its run of blocks, of any lengths, in every round. Cost: log p rounds, and
 * scratch for all blocks.
 */
public final class BruckAllgather {
  private BruckAllgather() {}

  public static void plan(Collective call, Plan plan) {
    Operand output = call.output;
    Span run = plan.scratch(lengthOfRun(call, 0, call.size));
    plan.copy(call.input.span(), call.input.at(), run, 0, call.input.count());
    for (int held = 1; held < call.size; held *= 2) {
      int blocks = Math.min(held, call.size - held);
      plan.send(run, 0, lengthOfRun(call, 0, blocks), call.after(call.rank, -held));
      plan.receive(
          run,
          lengthOfRun(call, 0, held),
          lengthOfRun(call, held, blocks),
          call.after(call.rank, held));
      plan.fence();
    }
    long at = 0;
    for (int i = 0; i < call.size; i++) {
      int owner = call.after(call.rank, i);
      plan.copy(run, at, output.span(), output.at(owner), output.count(owner));
      at += output.count(owner);
    }
  }

  /** The elements in so many blocks, from the rank that is {@code first} places after this one. */
  private static long lengthOfRun(Collective call, int first, int blocks) {
    long length = 0;
    for (int i = first; i < first + blocks; i++) {
      length += call.output.count(call.after(call.rank, i));
    }
    return length;
  }
}
