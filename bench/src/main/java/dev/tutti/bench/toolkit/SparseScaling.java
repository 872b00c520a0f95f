package dev.tutti.bench.toolkit;

import com.sun.management.ThreadMXBean;
import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.bench.report.Ratio;
import dev.tutti.bench.report.Table;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.sparse.SparseExchange;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What a round of four messages a rank costs in the simulator, sparse and by {@code alltoallv}. */
public final class SparseScaling {
  private static final int MOST_FOR_DENSE = 1000;
  private static final int ROUNDS = 3;

  private SparseScaling() {}

  public static void main(String[] args) {
    Table table =
        new Table(
            List.of(
                "Ranks",
                "Predicted µs",
                "KiB allocated by a rank",
                "Wall s",
                "With alltoallv, µs",
                "KiB"));
    for (int ranks = 10; ranks <= 10_000; ranks *= 10) {
      List<String> row = new ArrayList<>(List.of("" + ranks));
      long start = System.nanoTime();
      row.addAll(cost(ranks, SparseScaling::sparse));
      row.add(Ratio.format((System.nanoTime() - start) / 1e9));
      row.addAll(ranks <= MOST_FOR_DENSE ? cost(ranks, SparseScaling::dense) : List.of("", ""));
      table.add(row);
    }
    System.out.println(table);
  }

  /** A round's share of the whole run, which includes starting the ranks and the set-up. */
  private static List<String> cost(int ranks, RankBody body) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    Duration predicted = Simulator.of(ranks).predict(body);
    double bytes = (double) (threads.getTotalThreadAllocatedBytes() - before);
    return List.of(
        Ratio.format(predicted.toNanos() / 1e3 / ROUNDS),
        Ratio.format(bytes / 1024 / ranks / ROUNDS));
  }

  private static void sparse(Communicator comm) {
    try (SparseExchange sparse = SparseExchange.open(comm)) {
      for (int round = 0; round < ROUNDS; round++) {
        Map<Integer, Span> outgoing = new HashMap<>();
        destinations(comm, round).forEach(rank -> outgoing.put(rank, Span.of(new long[1])));
        sparse.exchange(outgoing);
      }
    }
  }

  private static void dense(Communicator comm) {
    for (int round = 0; round < ROUNDS; round++) {
      long[] counts = new long[comm.size()];
      destinations(comm, round).forEach(rank -> counts[rank] = 1);
      comm.alltoallv(Blocks.of(Span.of(new long[4]), counts));
    }
  }

  private static IntStream destinations(Communicator comm, int round) {
    return new SplittableRandom((long) comm.rank() * ROUNDS + round).ints(4, 0, comm.size());
  }
}
