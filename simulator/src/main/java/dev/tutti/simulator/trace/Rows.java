package dev.tutti.simulator.trace;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Stacks one rank's blocking calls, or its asynchronous ones, so that none hides another. */
final class Rows {
  private record Stack(int rank, boolean isAsync) {}

  private record Use(int row, long untilNanos) {}

  private final BitSet taken = new BitSet();
  private final PriorityQueue<Use> uses =
      new PriorityQueue<>(Comparator.comparingLong(Use::untilNanos));

  private Rows() {}

  /** The row of each call, counted from 0 in its stack. */
  static int[] of(List<Trace.Call> calls) {
    Map<Stack, Rows> stacks = new HashMap<>();
    int[] rows = new int[calls.size()];
    for (int i = 0; i < rows.length; i++) {
      Trace.Call call = calls.get(i);
      rows[i] =
          stacks.computeIfAbsent(new Stack(call.rank(), call.isAsync()), _ -> new Rows()).add(call);
    }
    return rows;
  }

  private int add(Trace.Call call) {
    while (!uses.isEmpty() && uses.element().untilNanos() <= call.startNanos()) {
      taken.clear(uses.remove().row());
    }
    int row = taken.nextClearBit(0);
    taken.set(row);
    uses.add(new Use(row, call.isComplete() ? call.endNanos() : Long.MAX_VALUE));
    return row;
  }
}
