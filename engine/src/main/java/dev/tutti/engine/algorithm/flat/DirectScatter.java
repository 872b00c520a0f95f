package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * The root sends each block, of any length, straight to its rank. Cost: p messages at the root, and
 * each byte moves once.
 */
public final class DirectScatter {
  private DirectScatter() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    Operand output = call.output;
    if (call.rank != call.root()) {
      plan.receive(output.span(), output.at(), output.count(), call.root());
      return;
    }
    for (int distance = 1; distance < call.size; distance++) {
      int destination = call.after(call.rank, distance);
      plan.send(input.span(), input.at(destination), input.count(destination), destination);
      plan.pace(distance);
    }
    plan.copy(input.span(), input.at(call.rank), output.span(), output.at(), output.count());
  }
}
