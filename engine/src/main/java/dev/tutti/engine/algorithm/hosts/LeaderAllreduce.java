package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Merges {@link SubtreeValues} up a tree within each host. The leaders exchange theirs by recursive
 * doubling, and pass the result down again. Between h hosts: log h rounds of h messages, and at
 * most twice the rounds unless h is a power of two.
 */
public final class LeaderAllreduce {
  private LeaderAllreduce() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Operand input = call.input;
    reduce(plan, hosts, input.span(), call.output.span(), input.at(), input.count());
  }

  /** Reduces the same range of two spans, which may be one. */
  static void reduce(Plan plan, Hosts hosts, Span input, Span output, long at, long count) {
    SubtreeValues values = hosts.values;
    values.begin(input, at, count);
    if (values.collect(plan, hosts.local, NO_RANK)) {
      values.exchange(plan, hosts.leaders);
      values.end(plan, output, at);
    }
    hosts.local.broadcast(plan, NO_RANK, output, at, count);
  }
}
