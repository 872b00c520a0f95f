package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Span;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Bundles all equal blocks from one host to another into one message. The ranks of a host take
 * turns at serving the other hosts. Between h hosts: h(h - 1) messages, and each block crosses
 * once.
 */
public final class BundledAlltoall {
  private BundledAlltoall() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    long count = call.input.count(0);
    long bundled = 0;
    for (int host = 0; host < hosts.leaders.size; host++) {
      bundled += serves(hosts, host) ? bundleLength(hosts, host, count) : 0;
    }
    // This rank's blocks by position, and the bundles of the hosts that it serves.
    Span own = plan.scratch(call.size * count);
    Span leaving = plan.scratch(bundled);
    Span arriving = plan.scratch(bundled);

    bundle(call, plan, hosts, own, leaving);
    exchangeWithinHost(call, plan, hosts);
    plan.fence();
    long at = 0;
    for (int host = 0; host < hosts.leaders.size; host++) {
      if (serves(hosts, host)) {
        long length = bundleLength(hosts, host, count);
        plan.send(leaving, at, length, server(hosts, host, hosts.host));
        plan.receive(arriving, at, length, server(hosts, host, hosts.host));
        at += length;
      }
    }
    plan.fence();
    unbundle(plan, hosts, arriving, leaving, own, count);
    plan.fence();
    for (int position = 0; position < call.size; position++) {
      int source = hosts.placement.rankAt(position);
      if (hosts.placement.hostOf(source) != hosts.host) {
        plan.copy(own, position * count, call.output.span(), call.output.at(source), count);
      }
    }
  }

  /** A bundle has a row of blocks for each sender. */
  private static void bundle(Collective call, Plan plan, Hosts hosts, Span own, Span leaving) {
    Placement placement = hosts.placement;
    long count = call.input.count(0);
    long at = 0;
    for (int host = 0; host < hosts.leaders.size; host++) {
      if (host == hosts.host) {
        continue;
      }
      long rowAt = placement.firstPosition(host) * count;
      long row = placement.sizeOf(host) * count;
      for (int i = 0; i < placement.sizeOf(host); i++) {
        long blockAt = call.input.at(placement.rankOn(host, i));
        plan.copy(call.input.span(), blockAt, own, rowAt + i * count, count);
      }
      if (!serves(hosts, host)) {
        plan.send(own, rowAt, row, server(hosts, hosts.host, host));
        continue;
      }
      for (int i = 0; i < hosts.local.size; i++, at += row) {
        if (i == hosts.local.self) {
          plan.copy(own, rowAt, leaving, at, row);
        } else {
          plan.receive(leaving, at, row, placement.rankOn(hosts.host, i));
        }
      }
    }
  }

  private static void exchangeWithinHost(Collective call, Plan plan, Hosts hosts) {
    Operand input = call.input;
    Operand output = call.output;
    long count = input.count(0);
    for (int distance = 1; distance < hosts.local.size; distance++) {
      int destination = hosts.local.rankOf(hosts.local.after(distance), NO_RANK);
      int source = hosts.local.rankOf(hosts.local.after(-distance), NO_RANK);
      plan.send(input.span(), input.at(destination), count, destination);
      plan.receive(output.span(), output.at(source), count, source);
    }
    plan.copy(input.span(), input.at(call.rank), output.span(), output.at(call.rank), count);
  }

  /** Gives each rank of this host its column of every bundle. */
  private static void unbundle(
      Plan plan, Hosts hosts, Span arriving, Span columns, Span own, long count) {
    Placement placement = hosts.placement;
    long at = 0;
    for (int host = 0; host < hosts.leaders.size; host++) {
      long ownAt = placement.firstPosition(host) * count;
      long column = placement.sizeOf(host) * count;
      if (serves(hosts, host)) {
        for (int i = 0; i < hosts.local.size; i++) {
          long columnAt = at + i * column;
          for (long sender = 0; sender < placement.sizeOf(host); sender++) {
            long blockAt = at + (sender * hosts.local.size + i) * count;
            plan.copy(arriving, blockAt, columns, columnAt + sender * count, count);
          }
          if (i == hosts.local.self) {
            plan.copy(columns, columnAt, own, ownAt, column);
          } else {
            plan.send(columns, columnAt, column, placement.rankOn(hosts.host, i));
          }
        }
        at += bundleLength(hosts, host, count);
      } else if (host != hosts.host) {
        plan.receive(own, ownAt, column, server(hosts, hosts.host, host));
      }
    }
  }

  private static long bundleLength(Hosts hosts, int otherHost, long count) {
    return count * hosts.local.size * hosts.placement.sizeOf(otherHost);
  }

  private static boolean serves(Hosts hosts, int otherHost) {
    return otherHost != hosts.host && server(hosts, hosts.host, otherHost) == hosts.rank;
  }

  /** The rank of a host that sends to another host, and receives from it. */
  private static int server(Hosts hosts, int host, int otherHost) {
    return hosts.placement.rankOn(host, otherHost % hosts.placement.sizeOf(host));
  }
}
