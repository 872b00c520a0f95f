package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Span;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Collects each host's blocks, of any lengths, at its leader. The leaders double their runs of
 * hosts in every round, and pass all blocks down again. Between h hosts: log h rounds of h
 * messages, and each byte enters each host once.
 */
public final class LeaderAllgather {
  private LeaderAllgather() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    // The blocks lie here by position, starting with this host's.
    long total = call.output.countBefore(call.size);
    Span all = plan.scratch(total);
    collect(call, plan, hosts, all);
    if (hosts.leads(NO_RANK)) {
      exchange(call, plan, hosts, all);
    }
    hosts.local.broadcast(plan, NO_RANK, all, 0, total);
    long at = 0;
    for (int i = 0; i < call.size; i++) {
      int owner = owner(hosts, i);
      plan.copy(all, at, call.output.span(), call.output.at(owner), call.output.count(owner));
      at += call.output.count(owner);
    }
  }

  private static void collect(Collective call, Plan plan, Hosts hosts, Span all) {
    Team local = hosts.local;
    long start = startOf(call, hosts, local.self);
    int below = local.subtreeSize(NO_RANK);
    plan.copy(call.input.span(), call.input.at(), all, start, call.input.count());
    for (int child = 1; child < below; child *= 2) {
      long from = startOf(call, hosts, local.self + child);
      long to = startOf(call, hosts, local.self + Math.min(2 * child, below));
      plan.receive(all, from, to - from, local.rankOf(local.self + child, NO_RANK));
    }
    plan.fence();
    if (local.self > 0) {
      int parent = local.rankOf(local.self - local.distanceToParent(NO_RANK), NO_RANK);
      plan.send(all, start, startOf(call, hosts, local.self + below) - start, parent);
      plan.fence();
    }
  }

  private static void exchange(Collective call, Plan plan, Hosts hosts, Span all) {
    Team leaders = hosts.leaders;
    for (int held = 1; held < leaders.size; held *= 2) {
      int more = Math.min(held, leaders.size - held);
      long from = startOfHost(call, hosts, held);
      long to = startOfHost(call, hosts, held + more);
      plan.send(
          all, 0, startOfHost(call, hosts, more), leaders.rankOf(leaders.after(-held), NO_RANK));
      plan.receive(all, from, to - from, leaders.rankOf(leaders.after(held), NO_RANK));
      plan.fence();
    }
  }

  /** Where the blocks start of the host that is so many places after this one. */
  private static long startOfHost(Collective call, Hosts hosts, int distance) {
    int blocks = 0;
    for (int i = 0; i < distance; i++) {
      blocks += hosts.placement.sizeOf(hosts.leaders.after(i));
    }
    return startOf(call, hosts, blocks);
  }

  private static long startOf(Collective call, Hosts hosts, int block) {
    long length = 0;
    for (int i = 0; i < block; i++) {
      length += call.output.count(owner(hosts, i));
    }
    return length;
  }

  private static int owner(Hosts hosts, int block) {
    Placement placement = hosts.placement;
    return placement.rankAt((placement.firstPosition(hosts.host) + block) % placement.ranks());
  }
}
