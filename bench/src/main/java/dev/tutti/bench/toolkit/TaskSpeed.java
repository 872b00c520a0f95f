package dev.tutti.bench.toolkit;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.bench.report.Table;
import dev.tutti.toolkit.tasks.TaskPool;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Empty tasks against the JDK's pool of threads, and uneven ones against a plain loop. */
final class TaskSpeed {
  private static final int EMPTY_TASKS = 1_000_000;
  private static final int UNEVEN_TASKS = 2000;
  private static final Codec<Long> LONG = Codec.of(long.class);

  private TaskSpeed() {}

  static void measure(Communicator comm, Table table) throws Exception {
    List<Long> numbers = LongStream.range(0, EMPTY_TASKS).boxed().toList();
    TaskPool<Long, Long> empty = TaskPool.of(LONG, LONG, task -> task);
    table.add(
        ToolkitSpeed.alternate(
            comm,
            "A million empty tasks; the peer is a fixed thread pool",
            () -> empty.map(comm, numbers).ifPresent(results -> require(results, numbers)),
            () -> onThreads(comm.size(), numbers)));
    Random random = new Random(1);
    uneven(comm, table, "uniform", () -> random.nextLong(2_000_000));
    uneven(comm, table, "exponential", () -> (long) (1e6 * random.nextExponential()));
  }

  private static void uneven(Communicator comm, Table table, String name, LongSupplier nanos)
      throws Exception {
    List<Long> tasks = LongStream.generate(nanos).limit(UNEVEN_TASKS).boxed().toList();
    TaskPool<Long, Long> pool = TaskPool.of(LONG, LONG, TaskSpeed::spin);
    table.add(
        ToolkitSpeed.alternate(
            comm,
            "2,000 tasks of 1 ms, " + name + "; the peer is a loop",
            () -> pool.map(comm, tasks).ifPresent(results -> require(results, tasks)),
            () -> require(tasks.stream().map(TaskSpeed::spin).toList(), tasks)));
  }

  private static void onThreads(int threads, List<Long> numbers) throws InterruptedException {
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      List<Callable<Long>> tasks = numbers.stream().<Callable<Long>>map(n -> () -> n).toList();
      require(pool.invokeAll(tasks).stream().map(Future::resultNow).toList(), numbers);
    }
  }

  private static long spin(long nanos) {
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      Thread.onSpinWait();
    }
    return nanos;
  }

  private static void require(List<Long> results, List<Long> expected) {
    if (!results.equals(expected)) {
      throw new IllegalStateException("the results are wrong");
    }
  }
}
