package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * All signal rank 0, which then signals all. Cost: 2(p - 1) messages at rank 0, but every other
 * rank needs a core only once.
 */
public final class StarBarrier {
  private StarBarrier() {}

  public static void plan(Collective call, Plan plan) {
    if (call.rank != 0) {
      plan.signal(0, 0);
      return;
    }
    for (int source = 1; source < call.size; source++) {
      plan.awaitSignal(source);
    }
    plan.fence();
    for (int destination = 1; destination < call.size; destination++) {
      plan.signal(destination);
    }
  }
}
