package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.placement.Fold;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * The handler of each of the {@link Shares} folds the subtrees that lie on its host, and the owner
 * folds the rest. Between h hosts: one round, in which each subtree's value for each share crosses
 * once. With a subtree for each host, that is (h - 1)n bytes.
 */
public final class SplitReduceScatter {
  private SplitReduceScatter() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Span reduced = reduceOwned(call, plan, hosts, hosts.shares.ofBlocks(call.input));
    plan.copy(reduced, 0, call.output.span(), call.output.at(), call.output.count());
  }

  /**
   * Reduces the shares that this rank owns. The span has a slot for each subtree for each of them,
   * and the result is in the first.
   */
  static Span reduceOwned(Collective call, Plan plan, Hosts hosts, Shares shares) {
    long handled = 0;
    long owned = 0;
    for (int share = 0; share < shares.count(); share++) {
      handled += shares.isHandled(share) ? shares.length(share) : 0;
      owned += shares.isOwned(share) ? shares.length(share) : 0;
    }
    Span inputs = plan.scratch(handled * hosts.local.size);
    Span results = plan.scratch(owned * hosts.placement.subtrees());
    Span byRank = plan.partialsFor(inputs, handled * hosts.local.size);
    Span bySubtree = plan.partialsFor(results, owned * hosts.placement.subtrees());
    collectWithinHost(call.input.span(), plan, hosts, shares, inputs);
    plan.fence();
    plan.copy(inputs, 0, byRank, 0, handled * hosts.local.size);
    collectAcrossHosts(plan, hosts, shares, byRank, bySubtree);
    plan.fence();
    long at = 0;
    for (int share = 0; share < shares.count(); share++) {
      if (shares.isOwned(share)) {
        long length = shares.length(share);
        SubtreeValues.combine(plan, hosts.placement.foldAcrossHosts(), bySubtree, at, length);
        plan.copy(bySubtree, at, results, at, length);
        at += length * hosts.placement.subtrees();
      }
    }
    return results;
  }

  private static void collectWithinHost(
      Span input, Plan plan, Hosts hosts, Shares shares, Span byRank) {
    long at = 0;
    for (int share = 0; share < shares.count(); share++) {
      if (!shares.isHandled(share)) {
        plan.send(input, shares.at(share), shares.length(share), shares.handler(hosts.host, share));
      }
    }
    for (int share = 0; share < shares.count(); share++) {
      long length = shares.length(share);
      for (int i = 0; shares.isHandled(share) && i < hosts.local.size; i++, at += length) {
        if (i == hosts.local.self) {
          plan.copy(input, shares.at(share), byRank, at, length);
        } else {
          plan.receive(byRank, at, length, hosts.placement.rankOn(hosts.host, i));
        }
      }
    }
  }

  private static void collectAcrossHosts(
      Plan plan, Hosts hosts, Shares shares, Span byRank, Span bySubtree) {
    Placement placement = hosts.placement;
    Fold fold = placement.foldOn(hosts.host);
    long byRankAt = 0;
    long bySubtreeAt = 0;
    for (int share = 0; share < shares.count(); share++) {
      if (!shares.isHandled(share)) {
        continue;
      }
      long length = shares.length(share);
      SubtreeValues.combine(plan, fold, byRank, byRankAt, length);
      for (int i = 0; i < fold.results().size(); i++) {
        long valueAt = byRankAt + fold.slotOf(i) * length;
        if (shares.isOwned(share)) {
          long slotAt = bySubtreeAt + (placement.firstSubtree(hosts.host) + i) * length;
          plan.copy(byRank, valueAt, bySubtree, slotAt, length);
        } else {
          plan.send(byRank, valueAt, length, shares.owner(share));
        }
      }
      byRankAt += length * hosts.local.size;
      if (shares.isOwned(share)) {
        for (int distance = 1; distance < placement.hosts(); distance++) {
          int host = hosts.leaders.after(distance);
          for (int i = placement.firstSubtree(host); i < placement.firstSubtree(host + 1); i++) {
            plan.receive(bySubtree, bySubtreeAt + i * length, length, shares.handler(host, share));
          }
        }
        bySubtreeAt += length * placement.subtrees();
      }
    }
  }
}
