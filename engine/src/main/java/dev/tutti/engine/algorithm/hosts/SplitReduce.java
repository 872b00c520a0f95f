package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * {@link SplitReduceScatter} on equal pieces, which their owners then send to the root. Between h
 * hosts: two rounds, and with a subtree for each host, (h - 1/h)n bytes, under 2n of them into any.
 */
public final class SplitReduce {
  private SplitReduce() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Shares shares = hosts.shares.ofPieces(call);
    Span reduced = SplitReduceScatter.reduceOwned(call, plan, hosts, shares);
    boolean isRoot = call.rank == call.root();
    long at = 0;
    for (int share = 0; share < shares.count(); share++) {
      long length = shares.length(share);
      if (shares.isOwned(share)) {
        if (isRoot) {
          plan.copy(reduced, at, call.output.span(), shares.at(share), length);
        } else {
          plan.send(reduced, at, length, call.root());
        }
        at += length * hosts.placement.subtrees();
      } else if (isRoot) {
        plan.receive(call.output.span(), shares.at(share), length, shares.owner(share));
      }
    }
  }
}
