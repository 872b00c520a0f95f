package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Sibling subtrees swap totals, and a rank puts each total from its left before its prefix, which
 * is the order of the reduction tree. Cost: log p rounds of n bytes.
 */
public final class DoublingScan {
  private DoublingScan() {}

  public static void plan(Collective call, Plan plan) {
    long at = call.input.at();
    long count = call.input.count();
    Span prefix = call.output.span();
    Span total = plan.scratch(count);
    Span theirs = plan.scratch(count);
    plan.copy(call.input.span(), at, total, 0, count);
    boolean hasPrefix = call.kind() == CallType.SCAN;
    if (hasPrefix) {
      plan.copy(call.input.span(), at, prefix, at, count);
    }
    for (int half = 1; half < call.size; half *= 2) {
      int peer = call.rank ^ half;
      if (peer >= call.size) {
        continue;
      }
      // Only ranks further right use the total of both siblings.
      boolean needsTotal = (call.rank | (2 * half - 1)) < call.size - 1;
      if (peer > call.rank || needsTotal) {
        plan.send(total, 0, count, peer);
      }
      if (peer < call.rank || needsTotal) {
        plan.receive(theirs, 0, count, peer);
      }
      plan.fence();
      if (peer < call.rank) {
        if (hasPrefix) {
          plan.reduce(theirs, 0, prefix, at, prefix, at, count);
        } else {
          plan.copy(theirs, 0, prefix, at, count);
        }
        hasPrefix = true;
      }
      if (needsTotal) {
        plan.reduceWith(peer, theirs, total, 0, total, 0, count);
      }
    }
    if (!hasPrefix) {
      plan.fillWithIdentity(prefix, at, count);
    }
  }
}
