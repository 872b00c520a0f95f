package dev.tutti.engine.algorithm.flat;

import dev.tutti.Span;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;

/**
 * Moves each equal block by the binary digits of its distance. Cost: log p rounds of half the data,
 * and scratch for twice the data.
 */
public final class BruckAlltoall {
  private BruckAlltoall() {}

  public static void plan(Collective call, Plan plan) {
    long count = call.input.count(0);
    Span byDistance = plan.scratch(call.size * count);
    Span leaving = plan.scratch(call.size / 2 * count);
    Span arriving = plan.scratch(call.size / 2 * count);
    for (int distance = 0; distance < call.size; distance++) {
      long at = call.input.at(call.after(call.rank, distance));
      plan.copy(call.input.span(), at, byDistance, distance * count, count);
    }
    for (int digit = 1; digit < call.size; digit *= 2) {
      // The distances with this digit lie in runs of that length.
      long packed = 0;
      for (int run = digit; run < call.size; run += 2 * digit) {
        long length = Math.min(digit, call.size - run) * count;
        plan.copy(byDistance, run * count, leaving, packed, length);
        packed += length;
      }
      plan.send(leaving, 0, packed, call.after(call.rank, digit));
      plan.receive(arriving, 0, packed, call.after(call.rank, -digit));
      plan.fence();
      long unpacked = 0;
      for (int run = digit; run < call.size; run += 2 * digit) {
        long length = Math.min(digit, call.size - run) * count;
        plan.copy(arriving, unpacked, byDistance, run * count, length);
        unpacked += length;
      }
    }
    for (int distance = 0; distance < call.size; distance++) {
      long at = call.output.at(call.after(call.rank, -distance));
      plan.copy(byDistance, distance * count, call.output.span(), at, count);
    }
  }
}
