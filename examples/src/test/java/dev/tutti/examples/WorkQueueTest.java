package dev.tutti.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Simulator;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkQueueTest {
  @ParameterizedTest
  @CsvSource({"1, 0", "2, 0", "3, 1", "3, 2", "9, 3"})
  void everyTaskIsDoneOnce(int ranks, long seed) {
    int[] tasksByRank = new int[ranks];
    long[] primes = new long[1];
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          if (comm.isRoot()) {
            primes[0] = WorkQueue.manage(comm, 100_000, tasksByRank);
          } else {
            WorkQueue.work(comm);
          }
        });
    assertThat(primes[0]).isEqualTo(9592);
    assertThat(Arrays.stream(tasksByRank).sum()).isEqualTo(5);
  }
}
