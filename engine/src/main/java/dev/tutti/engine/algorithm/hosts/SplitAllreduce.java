package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * {@link SplitReduceScatter} on equal pieces, which their owners then spread. Between h hosts: two
 * rounds, and with a subtree for each host, 2(h - 1)n bytes.
 */
public final class SplitAllreduce {
  private SplitAllreduce() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Shares shares = hosts.shares.ofPieces(call);
    Span reduced = SplitReduceScatter.reduceOwned(call, plan, hosts, shares);
    long at = 0;
    for (int share = 0; share < shares.count(); share++) {
      if (shares.isOwned(share)) {
        plan.copy(reduced, at, call.output.span(), shares.at(share), shares.length(share));
        at += shares.length(share) * hosts.placement.subtrees();
      }
    }
    shares.spread(plan, call.output.span());
  }
}
