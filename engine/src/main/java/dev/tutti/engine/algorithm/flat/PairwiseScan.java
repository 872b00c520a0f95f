package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Each rank collects all ranks' values for one piece, computes every prefix of them, and sends
 * those back. Cost: 2(p - 1) messages, and under 2n bytes from any rank.
 */
public final class PairwiseScan {
  private PairwiseScan() {}

  public static void plan(Collective call, Plan plan) {
    long count = call.pieceCount(call.rank);
    Span output = call.output.span();
    Span slots = PairwiseReduceScatter.collectShare(call, plan);
    plan.copy(call.input.span(), call.pieceAt(call.rank), slots, call.rank * count, count);
    Span partials = plan.partialsFor(slots, call.size * count);
    plan.copy(slots, 0, partials, 0, call.size * count);
    foldPrefixes(call, plan, partials, count);
    plan.copy(partials, 0, slots, 0, call.size * count);

    // The exclusive result of a rank is the inclusive result of the rank before.
    int shift = call.kind() == CallType.SCAN ? 0 : 1;
    boolean hasPrefix = call.rank >= shift;
    for (int distance = 1; distance < call.size; distance++) {
      int destination = call.after(call.rank, distance);
      int source = call.after(call.rank, -distance);
      if (destination >= shift) {
        plan.send(slots, (destination - shift) * count, count, destination);
      }
      if (hasPrefix) {
        plan.receive(output, call.pieceAt(source), call.pieceCount(source), source);
      }
      plan.pace(distance);
    }
    if (hasPrefix) {
      plan.copy(slots, (call.rank - shift) * count, output, call.pieceAt(call.rank), count);
    } else {
      plan.fillWithIdentity(output, call.output.at(), call.output.count());
    }
  }

  /**
   * At each level, the last slot of a left subtree holds its total, which goes before the right.
   */
  private static void foldPrefixes(Collective call, Plan plan, Span slots, long count) {
    for (int half = 1; half < call.size; half *= 2) {
      for (int slot = half; slot < call.size; slot = (slot + 1) | half) {
        long totalAt = ((slot & -half) - 1) * count;
        plan.reduce(slots, totalAt, slots, slot * count, slots, slot * count, count);
      }
    }
  }
}
