package dev.tutti.engine.algorithm.hosts;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Merges {@link SubtreeValues} up a tree within each host, and then up a tree of leaders. Between h
 * hosts: log h rounds, and one message out of each.
 */
public final class LeaderReduce {
  private LeaderReduce() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    SubtreeValues values = hosts.values;
    values.begin(call.input.span(), call.input.at(), call.input.count());
    if (values.collect(plan, hosts.local, call.root())
        && values.collect(plan, hosts.leaders, call.root())) {
      values.end(plan, call.output.span(), call.output.at());
    }
  }
}
