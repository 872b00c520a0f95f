package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.engine.plan.Plan;

/**
 * Each host's ranks report to its leader, the leaders run a dissemination barrier, and then release
 * their hosts. Between h hosts: log h rounds of h messages.
 */
public final class LeaderBarrier {
  private LeaderBarrier() {}

  public static void plan(Plan plan, Hosts hosts) {
    Team local = hosts.local;
    int below = local.subtreeSize(NO_RANK);
    for (int child = 1; child < below; child *= 2) {
      plan.awaitSignal(local.rankOf(local.after(child), NO_RANK));
    }
    plan.fence();
    if (hosts.leads(NO_RANK)) {
      Team leaders = hosts.leaders;
      for (int distance = 1; distance < leaders.size; distance *= 2) {
        plan.signal(
            leaders.rankOf(leaders.after(distance), NO_RANK),
            leaders.rankOf(leaders.after(-distance), NO_RANK));
        plan.fence();
      }
    } else {
      int parent = local.rankOf(local.after(-local.distanceToParent(NO_RANK)), NO_RANK);
      plan.signal(parent, parent);
      plan.fence();
    }
    for (int child = Integer.highestOneBit(below - 1); child > 0; child /= 2) {
      plan.signal(local.rankOf(local.after(child), NO_RANK));
    }
  }
}
