package dev.tutti.toolkit.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.support.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskPoolTest {
  private static final Codec<Integer> INT = Codec.of(int.class);

  /** Throws for the negative ones. Some results are too large for a batch. */
  private static String describe(int task) throws IOException {
    if (task < 0) {
      throw new IOException("no luck with " + task);
    }
    return (task + ";").repeat(task % 13 == 0 ? 5000 : 1);
  }

  private static TaskPool<Integer, String> pool(Communicator comm, long seed) {
    TaskPool<Integer, String> pool =
        TaskPool.of(
            INT,
            Codec.STRING,
            task -> {
              comm.declareCompute(
                  Duration.ofNanos(Math.floorMod(task * seed, 3) << Math.floorMod(task, 23)));
              return describe(task);
            });
    return seed % 3 == 0 ? pool.withDedicatedRoot() : pool;
  }

  @Property(tries = 40, seed = "9")
  void resultsAreThoseOfALoop(
      @ForAll @IntRange(min = 1, max = 6) int ranks,
      @ForAll @IntRange(max = 300) int count,
      @ForAll long seed)
      throws IOException {
    List<Integer> tasks = new Random(seed).ints(count, 0, 1000).boxed().toList();
    List<String> expected = new ArrayList<>();
    for (int task : tasks) {
      expected.add(describe(task));
    }
    List<Long> reported = new ArrayList<>();
    List<Optional<List<String>>> results =
        Simulator.of(ranks)
            .seed(seed)
            .runWithResults(comm ->
                pool(comm, seed)
                    .withProgress((done, total) -> {
                      assertThat(total).hasValue(count);
                      reported.add(done);
                    })
                    .map(comm, comm.isRoot() ? tasks : null));
    assertThat(results.getFirst()).contains(expected);
    assertThat(results.stream().flatMap(Optional::stream)).hasSize(1);
    assertThat(reported).isSorted().doesNotHaveDuplicates();
    assertThat(reported.isEmpty() ? 0 : reported.getLast()).isEqualTo(count);
  }

  @Property(tries = 25, seed = "10")
  void theFirstFailureEndsAMapOnEveryRankOrElseTheRestGoOn(
      @ForAll @IntRange(min = 1, max = 5) int ranks,
      @ForAll @IntRange(max = 59) int first,
      @ForAll long seed) {
    List<Integer> tasks =
        IntStream.range(0, 60)
            .mapToObj(i -> i == first || (i > first && i % 9 == 0) ? -1 - i : i)
            .toList();
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          TaskException failure =
              (TaskException) catchThrowable(() -> pool(comm, seed).map(comm, tasks));
          assertThat(failure.index()).isEqualTo(first);
          assertThat(failure)
              .hasMessage(
                  "task %d failed on rank %d: java.io.IOException: no luck with %d",
                  first, failure.rank(), -1 - first)
              .hasStackTraceContaining("Caused by: java.io.IOException: no luck")
              .hasStackTraceContaining("TaskPoolTest.describe(");
          pool(comm, seed)
              .run(
                  comm,
                  pool ->
                      assertThat(
                              pool.mapToFutures(tasks.stream())
                                  .map(future -> future.state() == Future.State.FAILED))
                          .containsExactlyElementsOf(
                              tasks.stream().map(task -> task < 0).toList()));
        });
  }

  @Test
  void aFailureNamesTheRankThatRanTheTask() {
    Simulator.run(
        3,
        comm -> {
          TaskPool<Integer, Integer> pool =
              TaskPool.of(
                  INT,
                  INT,
                  _ -> {
                    throw new AssertionError("on " + comm.rank());
                  });
          pool.run(
              comm,
              tasks ->
                  assertThat(
                          tasks
                              .mapToFutures(IntStream.range(0, 50).boxed())
                              .map(f -> (TaskException) f.exceptionNow()))
                      .allMatch(e ->
                          e.trace().lines().findFirst().orElseThrow().endsWith("on " + e.rank()))
                      .extracting(TaskException::rank)
                      .contains(0, 1, 2));
        });
  }

  @ParameterizedTest
  @CsvSource({"1, 20000", "100000, 400"})
  void anEndlessStreamIsReadOnlyABoundedWayAhead(int taskBytes, int mostAhead) {
    AtomicLong read = new AtomicLong();
    Simulator.run(
        3,
        comm -> {
          TaskPool.of(Codec.of(byte[].class), INT, task -> task.length)
              .run(
                  comm,
                  tasks -> {
                    Iterator<Integer> results =
                        tasks
                            .map(
                                Stream.generate(read::incrementAndGet)
                                    .map(_ -> new byte[taskBytes]))
                            .iterator();
                    for (int taken = 0; taken < 2 * mostAhead; taken++) {
                      assertThat(results.next()).isEqualTo(taskBytes);
                      assertThat(read.get() - taken).isLessThan(mostAhead);
                    }
                  });
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void futuresCanBeAwaitedInAnyOrderCancelledOrLeft(int ranks) {
    Set<Integer> run = new HashSet<>();
    List<Future<Integer>> futures = new ArrayList<>();
    Simulator.run(
        ranks,
        comm -> {
          TaskPool.of(INT, INT, task -> run.add(task) ? 100 / task : -1)
              .run(
                  comm,
                  tasks -> {
                    IntStream.range(0, 40).forEach(task -> futures.add(tasks.submit(task)));
                    Future<Integer> last = futures.getLast();
                    // On the plain schedule, a worker takes each task at once.
                    assertThat(last.cancel(false)).isEqualTo(ranks == 1);
                    assertThat(catchThrowable(last::get) instanceof CancellationException)
                        .isEqualTo(ranks == 1);
                    assertThat(futures.get(5).get(1, TimeUnit.DAYS)).isEqualTo(20);
                    assertThat(tasks.submit(futures.get(2).get()).get()).isEqualTo(2);
                    assertThatThrownBy(futures.getFirst()::get)
                        .hasCauseInstanceOf(TaskException.class);
                    assertThat(futures.get(1).cancel(false)).isFalse();
                  });
        });
    assertThat(run).hasSize(ranks == 1 ? 40 : 41);
    assertThat(futures.get(38).resultNow()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void resultsThatGrowDoNotPileUpBehindASlowTask(boolean isDedicated) {
    AtomicLong largeMade = new AtomicLong();
    Simulator.of(3)
        .predict(comm -> {
          TaskPool<Integer, byte[]> pool =
              TaskPool.of(
                  INT,
                  Codec.of(byte[].class),
                  task -> {
                    comm.declareCompute(
                        Duration.ofNanos(task % 100 == 0 && task >= 9000 ? 1_000_000_000 : 100));
                    largeMade.addAndGet(task >= 9000 ? 1 : 0);
                    return new byte[task >= 9000 ? 1 << 20 : 1];
                  });
          (isDedicated ? pool.withDedicatedRoot() : pool)
              .run(
                  comm,
                  tasks ->
                      tasks
                          .map(IntStream.range(0, 9250).boxed())
                          .filter(result -> result.length > 1)
                          .forEach(_ -> assertThat(largeMade.decrementAndGet()).isLessThan(50)));
        });
    assertThat(largeMade).hasValue(0);
  }

  @Test
  void nestedLoopsAreReadLazilyAndAClosedStreamIsDropped() {
    AtomicLong read = new AtomicLong();
    AtomicLong run = new AtomicLong();
    Simulator.run(
        1,
        comm -> {
          TaskPool.of(INT, Codec.of(long.class), _ -> run.incrementAndGet())
              .run(
                  comm,
                  tasks -> {
                    tasks
                        .map(
                            Stream.of(1)
                                .flatMap(_ -> IntStream.range(0, 20_000).boxed())
                                .peek(_ -> read.incrementAndGet()))
                        .forEach(done -> assertThat(read.get() - done).isLessThan(10_000));
                    try (Stream<Long> results = tasks.map(Stream.generate(() -> 1))) {
                      assertThat(results.findFirst()).contains(20_001L);
                    }
                    long before = run.get();
                    assertThat(tasks.submit(1).get()).isEqualTo(before + 1);
                  });
        });
  }

  @Test
  void aFailureThatNobodyAskedForIsThrownAtTheEnd() {
    assertThat(
            Runs.sameError(
                3,
                TaskException.class,
                comm ->
                    pool(comm, 1)
                        .run(
                            comm,
                            tasks ->
                                Stream.of(1, -2, 3)
                                    .forEach(task -> assertThat(tasks.submit(task)).isNotNull()))))
        .startsWith("task 1 failed");
  }

  @Test
  void theBodysOwnExceptionLetsTheWorkersGo() {
    Simulator.run(
        3,
        comm -> {
          AtomicReference<Tasks<Integer, String>> leaked = new AtomicReference<>();
          Throwable thrown =
              catchThrowable(() ->
                  pool(comm, 1)
                      .run(
                          comm,
                          tasks -> {
                            leaked.set(tasks);
                            IntStream.range(0, 20)
                                .forEach(task -> assertThat(tasks.submit(task)).isNotNull());
                            throw new IOException("enough");
                          }));
          assertThat(thrown instanceof IOException).isEqualTo(comm.isRoot());
          if (comm.isRoot()) {
            assertThatThrownBy(() -> leaked.get().submit(1))
                .hasMessageContaining("the pool's run has ended");
          }
          comm.barrier();
        });
  }

  /** In virtual time, so the figure is the scheduling's alone. */
  @ParameterizedTest
  @CsvSource({
    "uneven, 4, false, 0.95",
    "uneven, 16, false, 0.9",
    "rising, 4, false, 0.85",
    "equal, 4, false, 0.99",
    "one long, 5, true, 0.78"
  })
  void theRanksAreKeptBusy(String kind, int ranks, boolean isDedicated, double leastEfficiency) {
    Random random = new Random(1);
    List<Integer> micros =
        switch (kind) {
          case "uneven" ->
              IntStream.range(0, 2000)
                  .mapToObj(_ -> (int) (1000 * random.nextExponential()))
                  .toList();
          case "rising" -> IntStream.range(0, 5100).mapToObj(i -> i < 5000 ? 1 : 100_000).toList();
          case "equal" -> Collections.nCopies(8, 1_000_000);
          default -> IntStream.range(0, 301).mapToObj(i -> i == 0 ? 1_000_000 : 10_000).toList();
        };
    Duration time =
        Simulator.of(ranks)
            .predict(comm -> {
              TaskPool<Integer, Integer> pool =
                  TaskPool.of(
                      INT,
                      INT,
                      task -> {
                        comm.declareCompute(Duration.ofNanos(1000L * task));
                        return task;
                      });
              (isDedicated ? pool.withDedicatedRoot() : pool).map(comm, micros);
            });
    double work = micros.stream().mapToDouble(task -> 1000.0 * task).sum();
    assertThat(work / ranks / (double) time.toNanos()).isBetween(leastEfficiency, 1.0);
  }

  @Test
  void noScheduleChangesTheResults() {
    Runs.assertCleanSearch(
        3,
        comm ->
            List.of(
                pool(comm, 1).map(comm, List.of(1, 13, 20, 21, 22, 5, 6, 7, 8)),
                ((TaskException)
                        catchThrowable(() -> pool(comm, 3).map(comm, List.of(1, -2, -3, 4))))
                    .index()));
  }

  @Test
  void theBarShowsTheShareOrElseTheCount() {
    ByteArrayOutputStream drawn = new ByteArrayOutputStream();
    ProgressBar bar = new ProgressBar(new PrintStream(drawn, true, UTF_8));
    bar.update(7, OptionalLong.empty());
    bar.finish(10, OptionalLong.of(30));
    assertThat(drawn.toString(UTF_8))
        .matches("\r7 tasks in \\d+ s\r\\[#{10}-{20}] 10/30 tasks in \\d+ s\\R");
  }
}
