package dev.tutti.properties.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Tutti;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same scenarios hold alone, in the simulator, and between processes. */
class EveryTransportTest {
  static List<Scenario> scenarios() {
    return Scenario.all();
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void holdsWithNoLauncher(Scenario scenario) {
    Tutti.run(scenario);
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void holdsInTheSimulator(Scenario scenario) {
    for (int ranks : new int[] {1, 2, 3, 5}) {
      for (int seed = 0; seed < 6; seed++) {
        Simulator.of(ranks).seed(seed).run(scenario);
      }
    }
  }

  @Test
  void manySendsAreReceivedInReverseInTheSimulator() {
    Simulator.of(2).run(ManyMessages::receivedInReverseOrder);
  }

  @ParameterizedTest
  @CsvSource({
    "shm, 3, ''",
    "shm, 4, -Dtutti.checked=true -Dtutti.algorithm=large -Dtutti.chunk=8k -Dtutti.credit=2k",
    "chronicle, 3, ''"
  })
  void holdsBetweenProcesses(String transport, int ranks, String options) {
    assertAllPass(
        JobSpec.of(ranks, transport, ScenarioJob.class.getName())
            .withJvmOptions(options.isEmpty() ? List.of() : List.of(options.split(" "))));
  }

  static void assertAllPass(JobSpec job) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int status = new Launcher(InputStream.nullInputStream(), out, err).run(job);

    assertThat(status)
        .as("status, after:%n%s%s", out.toString(UTF_8), err.toString(UTF_8))
        .isZero();
    assertThat(out.toString(UTF_8).lines())
        .containsExactlyInAnyOrderElementsOf(
            ScenarioJob.parts().keySet().stream()
                .flatMap(name ->
                    IntStream.range(0, job.ranks())
                        .mapToObj(rank -> name + " passed on rank " + rank))
                .toList());
  }
}
