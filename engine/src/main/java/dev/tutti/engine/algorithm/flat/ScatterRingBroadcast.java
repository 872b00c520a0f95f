package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Gives each rank a piece, then passes the pieces round a ring. Cost: p rounds, and under 2n bytes
 * from any rank.
 */
public final class ScatterRingBroadcast {
  private ScatterRingBroadcast() {}

  public static void plan(Collective call, Plan plan) {
    Span data = call.mainOperand().span();
    int root = call.root();
    if (call.rank == root) {
      for (int distance = 1; distance < call.size; distance++) {
        int owner = call.after(root, distance);
        plan.send(data, call.pieceAt(owner), call.pieceCount(owner), owner);
        plan.pace(distance);
      }
    } else {
      plan.receive(data, call.pieceAt(call.rank), call.pieceCount(call.rank), root);
    }
    plan.fence();
    int next = call.after(call.rank, 1);
    int previous = call.after(call.rank, -1);
    for (int round = 0; round < call.size - 1; round++) {
      int leaving = call.after(call.rank, -round);
      int arriving = call.after(leaving, -1);
      if (next != root) {
        plan.send(data, call.pieceAt(leaving), call.pieceCount(leaving), next);
      }
      if (call.rank != root) {
        plan.receive(data, call.pieceAt(arriving), call.pieceCount(arriving), previous);
      }
      plan.fence();
    }
  }
}
