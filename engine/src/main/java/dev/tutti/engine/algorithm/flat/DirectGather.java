package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Every rank sends its block, of any length, straight to the root. Cost: p messages at the root,
 * and each byte moves once.
 */
public final class DirectGather {
  private DirectGather() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    Operand output = call.output;
    if (call.rank != call.root()) {
      plan.send(input.span(), input.at(), input.count(), call.root());
      return;
    }
    plan.copy(input.span(), input.at(), output.span(), output.at(call.rank), input.count());
    for (int distance = 1; distance < call.size; distance++) {
      int source = call.after(call.rank, distance);
      plan.receive(output.span(), output.at(source), output.count(source), source);
      plan.pace(distance);
    }
  }
}
