package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/** In each round a rank signals twice as far round the ring. Cost: log p rounds. */
public final class DisseminationBarrier {
  private DisseminationBarrier() {}

  public static void plan(Collective call, Plan plan) {
    for (int distance = 1; distance < call.size; distance *= 2) {
      plan.signal(call.after(call.rank, distance), call.after(call.rank, -distance));
      plan.fence();
    }
  }
}
