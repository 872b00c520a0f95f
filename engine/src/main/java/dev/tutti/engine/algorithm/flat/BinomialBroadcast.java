package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/** Passes the data down a binomial tree. Cost: log p rounds of n bytes. */
public final class BinomialBroadcast {
  private BinomialBroadcast() {}

  public static void plan(Collective call, Plan plan) {
    Operand data = call.mainOperand();
    if (call.rank != call.root()) {
      plan.receive(data.span(), data.at(), data.count(), BinomialTree.parent(call));
      plan.fence();
    }
    for (int child = BinomialTree.farthestChild(call); child > 0; child /= 2) {
      plan.send(data.span(), data.at(), data.count(), call.after(call.rank, child));
    }
  }
}
