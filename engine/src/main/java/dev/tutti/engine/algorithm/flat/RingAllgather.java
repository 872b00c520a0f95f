package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Passes blocks of any lengths round a ring. Cost: p - 1 rounds, and each rank receives each byte
 * once.
 */
public final class RingAllgather {
  private RingAllgather() {}

  public static void plan(Collective call, Plan plan) {
    Operand input = call.input;
    Operand output = call.output;
    plan.copy(input.span(), input.at(), output.span(), output.at(call.rank), input.count());
    for (int round = 0; round < call.size - 1; round++) {
      int leaving = call.after(call.rank, -round);
      int arriving = call.after(leaving, -1);
      plan.send(output.span(), output.at(leaving), output.count(leaving), call.after(call.rank, 1));
      plan.receive(
          output.span(), output.at(arriving), output.count(arriving), call.after(call.rank, -1));
      plan.fence();
    }
  }
}
