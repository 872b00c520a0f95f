package dev.tutti.index;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.Steps;
import java.util.stream.LongStream;

/**
 * The scatter-reduce of a surjective map with an op that has no identity: each entry starts as the
 * first slot that names it.
 */
final class FoldFromFirst {
  private final ItemTransfer collect;
  private final long arrivalCount;

  // Arrivals are numbered in (requesting rank, slot) order.
  private final Selection firstArrivals;
  private final Selection laterArrivals;
  private final Selection laterEntries;

  FoldFromFirst(int rank, int ranks, LocalMap local, long tag) {
    collect =
        new ItemTransfer(rank, local.slots(), Side.blocks(local.entries().counts(ranks)), tag);
    long[] named = local.entries().items();
    long[] first = new long[Math.toIntExact(local.entryCount())];
    for (int arrival = named.length - 1; arrival >= 0; arrival--) {
      first[(int) named[arrival]] = arrival;
    }
    long[] later =
        LongStream.range(0, named.length)
            .filter(arrival -> first[(int) named[(int) arrival]] != arrival)
            .toArray();
    arrivalCount = named.length;
    firstArrivals = Selection.of(first);
    laterArrivals = Selection.of(later);
    laterEntries = Selection.of(Indices.select(named, later));
  }

  void plan(Steps steps, Span slots, Span entries, int width, Op op) {
    Span arrivals = ItemTransfer.scratch(steps, entries, arrivalCount * width);
    collect.plan(steps, slots, arrivals, width, null);
    firstArrivals.read(steps, arrivals, entries, 0, width);
    if (laterArrivals.count() > 0) {
      Span later = ItemTransfer.scratch(steps, entries, laterArrivals.count() * width);
      laterArrivals.read(steps, arrivals, later, 0, width);
      laterEntries.write(steps, op, later, 0, entries, width);
    }
  }
}
