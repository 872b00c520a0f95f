package dev.tutti.properties.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.Tutti;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.mpi.MpiInstallation;
import dev.tutti.mpi.MpiOptions;
import dev.tutti.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same scenarios hold alone, in the simulator, and between processes. */
class EveryTransportTest {
  // The optimising compiler takes a core from the ranks, so only the first job runs with it.
  private static final String LEAN = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn16m";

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
    Simulator.of(2)
        .run(comm -> {
          ManyMessages.receivedInReverseOrder(comm, 100_000);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "shm, 3, ''",
    "shm, 4, -Dtutti.checked=true -Dtutti.algorithm=large -Dtutti.chunk=8k -Dtutti.credit=2k "
        + LEAN,
    "chronicle, 3, " + LEAN
  })
  void holdsBetweenProcesses(String transport, int ranks, String options) {
    assertAllPass(
        JobSpec.of(ranks, transport, ScenarioJob.class.getName())
            .withJvmOptions(options.isEmpty() ? List.of() : List.of(options.split(" "))));
  }

  @ParameterizedTest
  @CsvSource({"mpirun.openmpi, ffm, on", "mpirun.openmpi, jar, off", "mpiexec.mpich, ffm, off"})
  @Tag("extended")
  void holdsOnMpi(String launcher, String binding, String rings) {
    MpiInstallation mpi = MpiInstallation.inspect(Optional.of(launcher));
    assumeTrue(mpi.isUsable(), "MPI: " + launcher + " is not installed");
    assumeTrue(!binding.equals("jar") || mpi.jar().present(), "MPI: " + mpi.jar().text());
    MpiOptions options =
        new MpiOptions(Optional.of(launcher), Optional.empty(), Optional.empty(), List.of());
    assertAllPass(
        JobSpec.of(3, "mpi", ScenarioJob.class.getName())
            .withJvmOptions(
                List.of(
                    (LEAN + " -Dtutti.mpi.binding=" + binding + " -Dtutti.mpi.rings=" + rings)
                        .split(" ")))
            .withTransportOptions(options.toMap()));
  }

  static void assertAllPass(JobSpec job) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int status = new Launcher(InputStream.nullInputStream(), out, err).run(job);

    assertThat(status)
        .as("status, after:%n%s%s", out.toString(UTF_8), err.toString(UTF_8))
        .isZero();
    // MPICH's UCX warns at exit of the sends that some scenarios leave unreceived.
    assertThat(out.toString(UTF_8).lines().filter(line -> !line.contains(" UCX  WARN ")))
        .containsExactlyInAnyOrderElementsOf(
            ScenarioJob.parts().keySet().stream()
                .flatMap(name ->
                    IntStream.range(0, job.ranks())
                        .mapToObj(rank -> name + " passed on rank " + rank))
                .toList());
  }
}
