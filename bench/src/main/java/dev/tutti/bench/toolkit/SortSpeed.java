package dev.tutti.bench.toolkit;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.bench.report.Table;
import dev.tutti.partition.Partition;
import dev.tutti.toolkit.sort.Sort;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;

/** Sorts 20 million longs, against {@link Arrays#parallelSort}. Both leave the input as it is. */
final class SortSpeed {
  private static final int KEYS = 20_000_000;

  private SortSpeed() {}

  static void measure(Communicator comm, Table table) throws Exception {
    measure(comm, table, "Random longs", new Random(1).longs(KEYS).toArray());
    measure(
        comm, table, "A thousand different longs", new Random(1).longs(KEYS, 0, 1000).toArray());
    measure(comm, table, "Sorted longs", LongStream.range(0, KEYS).toArray());
  }

  private static void measure(Communicator comm, Table table, String name, long[] all)
      throws Exception {
    Partition parts = Partition.balanced(KEYS, comm.size());
    Span mine = Span.of(all).slice(parts.start(comm.rank()), parts.count(comm.rank()));
    table.add(
        ToolkitSpeed.alternate(
            comm, name, () -> Sort.keys(comm, mine), () -> Arrays.parallelSort(all.clone())));
    long[] expected = all.clone();
    Arrays.sort(expected);
    if (!Arrays.equals(comm.allgatherv(Sort.keys(comm, mine)).span().toLongArray(), expected)) {
      throw new IllegalStateException("the keys were sorted wrongly");
    }
  }
}
