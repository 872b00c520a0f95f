package dev.tutti.toolkit.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.Op;
import dev.tutti.RankBody;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.RankFunction;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.Verdict;
import java.time.Duration;
import java.util.List;

/** Runs bodies in the simulator. */
public final class Runs {
  private Runs() {}

  /** Searches a small number of schedules, and also compares the ranks' results. */
  public static void assertCleanSearch(int ranks, RankFunction<?> body) {
    Verdict verdict =
        Checker.of(ranks)
            .schedules(40)
            .timeLimit(Duration.ofMinutes(1))
            .compareResults()
            .check(body);
    verdict.assertClean();
    assertThat(verdict.schedules()).isGreaterThan(3);
  }

  /** The message of what every rank throws alike, after which the communicator still works. */
  public static String sameError(int ranks, Class<? extends Exception> type, RankBody body) {
    List<String> messages =
        Simulator.runWithResults(
            ranks,
            comm -> {
              Throwable thrown = catchThrowable(() -> body.run(comm));
              assertThat(thrown).isInstanceOf(type);
              assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(ranks);
              return thrown.getMessage();
            });
    assertThat(messages).containsOnly(messages.getFirst());
    return messages.getFirst();
  }
}
