package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * The root gives each of the {@link Shares} to its owner, who spreads it. Between hosts: two
 * rounds, each byte enters each host once, and under 2n bytes leave any.
 */
public final class SplitBroadcast {
  private SplitBroadcast() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Shares shares = hosts.shares.ofPieces(call);
    Span data = call.mainOperand().span();
    int root = call.root();
    int rootHost = hosts.placement.hostOf(root);
    for (int share = 0; share < shares.count(); share++) {
      int owner = shares.owner(share);
      int handler = shares.handler(rootHost, share);
      if (call.rank == root) {
        if (owner != handler) {
          plan.send(data, shares.at(share), shares.length(share), owner);
        }
        if (handler != root) {
          plan.send(data, shares.at(share), shares.length(share), handler);
        }
      } else if (call.rank == owner || call.rank == handler) {
        plan.receive(data, shares.at(share), shares.length(share), root);
      }
    }
    if (call.rank != root) {
      plan.fence();
    }
    shares.spread(plan, data, root);
  }
}
