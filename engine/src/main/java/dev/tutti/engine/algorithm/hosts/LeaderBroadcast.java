package dev.tutti.engine.algorithm.hosts;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Passes the data down a binomial tree of leaders, and then down one within each host. Between h
 * hosts: log h rounds, and one message of n bytes into each.
 */
public final class LeaderBroadcast {
  private LeaderBroadcast() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Operand data = call.mainOperand();
    if (hosts.leads(call.root())) {
      hosts.leaders.broadcast(plan, call.root(), data.span(), data.at(), data.count());
    }
    hosts.local.broadcast(plan, call.root(), data.span(), data.at(), data.count());
  }
}
