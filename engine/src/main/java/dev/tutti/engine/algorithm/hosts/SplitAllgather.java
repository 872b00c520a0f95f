package dev.tutti.engine.algorithm.hosts;

import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;

/**
 * Each rank spreads its block, of any length, as one of the {@link Shares}. Between h hosts: one
 * round of h - 1 messages from each rank, and each byte enters each host once.
 */
public final class SplitAllgather {
  private SplitAllgather() {}

  public static void plan(Collective call, Plan plan, Hosts hosts) {
    Operand input = call.input;
    Operand output = call.output;
    plan.copy(input.span(), input.at(), output.span(), output.at(call.rank), input.count());
    hosts.shares.ofBlocks(output).spread(plan, output.span());
  }
}
