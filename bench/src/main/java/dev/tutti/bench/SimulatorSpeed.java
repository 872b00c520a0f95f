package dev.tutti.bench;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.Simulator;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Measures the simulator. The argument is the rank count of the largest run. */
public class SimulatorSpeed {
  private static final int MESSAGES = 1_000_000;
  private static final int BATCH = 50;
  private static final int SCHEDULES = 3000;

  public static void main(String[] args) {
    report(
        "small messages a second, in ping-pong",
        () -> MESSAGES / seconds(SimulatorSpeed::pingPong));
    report(
        "small messages a second, 50 at a time", () -> MESSAGES / seconds(SimulatorSpeed::batches));
    report(
        "schedules a second, through Simulator.run",
        () -> SCHEDULES / seconds(SimulatorSpeed::seeds));
    report(
        "schedules a second, through a Checker", () -> SCHEDULES / seconds(SimulatorSpeed::search));
    int ranks = args.length == 0 ? 100_000 : Integer.parseInt(args[0]);
    double seconds = seconds(() -> Simulator.run(ranks, SimulatorSpeed::allreduceAndHalo));
    System.out.printf(
        "%d ranks through an allreduce and a halo exchange: %.1f s, %.1f GiB of heap at most%n",
        ranks, seconds, peakHeapBytes() / (1L << 30));
  }

  private static void pingPong() {
    Simulator.run(
        2,
        comm -> {
          Span ball = Span.of(new long[1]);
          for (long i = 0; i < MESSAGES; i++) {
            if (i % 2 == comm.rank()) {
              ball.setLong(0, i);
              comm.send(ball, 1 - comm.rank(), 0);
            } else {
              comm.receive(ball, 1 - comm.rank(), 0);
              require(ball.getLong(0) == i);
            }
          }
        });
  }

  private static void batches() {
    Simulator.run(
        2,
        comm -> {
          Request[] requests = new Request[BATCH];
          Span data = Span.of(new long[BATCH]);
          for (long first = 0; first < MESSAGES; first += BATCH) {
            for (int i = 0; i < BATCH; i++) {
              data.setLong(i, comm.isRoot() ? first : -1);
              Span one = data.slice(i, 1);
              requests[i] =
                  comm.isRoot() ? comm.sendAsync(one, 1, 0) : comm.receiveAsync(one, 0, 0);
            }
            Request.awaitAll(requests);
            require(data.getLong(BATCH - 1) == first);
          }
        });
  }

  private static void seeds() {
    for (int seed = 0; seed < SCHEDULES; seed++) {
      Simulator.of(4).seed(seed).run(SimulatorSpeed::twentyOperations);
    }
  }

  private static void search() {
    Checker checker = Checker.of(4).schedules(SCHEDULES).timeLimit(Duration.ofHours(1));
    checker.check(SimulatorSpeed::twentyOperations).assertClean();
  }

  /** Twenty on each rank: five rounds of a send, a wildcard receive, an await and an allreduce. */
  private static void twentyOperations(Communicator comm) {
    for (int round = 0; round < 5; round++) {
      int[] got = new int[1];
      Request send = comm.sendAsync(Span.of(new int[] {comm.rank()}), (comm.rank() + 1) % 4, round);
      comm.receive(Span.of(got), Communicator.ANY_SOURCE, round);
      send.await();
      require(comm.allreduce(got[0], Op.SUM) == 6);
    }
  }

  private static void allreduceAndHalo(Communicator comm) {
    require(comm.allreduce(1, Op.SUM) == comm.size());
    Grid grid = Grid.of(comm, Topology.automatic(2).periodic(0, 1));
    double[] field = new double[4 * 4];
    Arrays.fill(field, comm.rank());
    Halo.faces(grid, new long[] {2, 2}, 1).exchange(Span.of(field));
    require(field[1] == grid.neighbor(-1, 0));
  }

  /** Prints the median and range of five measurements, after one to warm up. */
  private static void report(String unit, DoubleSupplier rate) {
    double[] rates = DoubleStream.generate(rate).limit(6).skip(1).sorted().toArray();
    System.out.printf("%,.0f %s (%,.0f to %,.0f)%n", rates[2], unit, rates[0], rates[4]);
  }

  private static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private static double peakHeapBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToDouble(pool -> pool.getPeakUsage().getUsed())
        .sum();
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalStateException("the benchmark got a wrong result");
    }
  }
}
