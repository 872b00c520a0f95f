package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Sends each block, of any length, straight to its rank. Cost: a message per block that is not
 * empty, and each byte moves once.
 */
public final class PairwiseAlltoall {
  private PairwiseAlltoall() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    Operand output = call.output;
    for (int distance = 1; distance < call.size; distance++) {
      int destination = call.after(call.rank, distance);
      int source = call.after(call.rank, -distance);
      plan.send(input.span(), input.at(destination), input.count(destination), destination);
      plan.receive(output.span(), output.at(source), output.count(source), source);
      plan.pace(distance);
    }
    plan.copy(
        input.span(),
        input.at(call.rank),
        output.span(),
        output.at(call.rank),
        input.count(call.rank));
  }
}
