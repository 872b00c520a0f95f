package dev.tutti.properties.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.mpi.MpiInstallation;
import dev.tutti.mpi.MpiOptions;
import dev.tutti.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link FailingCalls} on every transport. */
class FailingCallsTest {
  @Property(tries = 60)
  void inTheSimulator(@ForAll long seed, @ForAll @IntRange(min = 2, max = 5) int ranks) {
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          FailingCalls.run(comm, seed, /* mayDisagree= */ false);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle"})
  void betweenProcesses(String transport) {
    assertPasses(job(transport));
  }

  @Tag("extended")
  @ParameterizedTest
  @ValueSource(strings = {"mpirun.openmpi", "mpiexec.mpich"})
  void onMpi(String launcher) {
    assumeTrue(
        MpiInstallation.inspect(Optional.of(launcher)).isUsable(),
        "MPI: " + launcher + " is not installed");
    MpiOptions options =
        new MpiOptions(Optional.of(launcher), Optional.empty(), Optional.empty(), List.of());
    assertPasses(job("mpi").withTransportOptions(options.toMap()));
  }

  private static JobSpec job(String transport) {
    return JobSpec.of(3, transport, FailingCalls.class.getName())
        .withArguments(List.of("40"))
        .withJvmOptions(
            List.of("-XX:TieredStopAtLevel=1", "-Dtutti.credit=" + FailingCalls.CREDIT));
  }

  private static void assertPasses(JobSpec job) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    int status = new Launcher(InputStream.nullInputStream(), output, output).run(job);
    assertThat(status).as(output.toString(UTF_8)).isZero();
    assertThat(output.toString(UTF_8)).contains("passed");
  }
}
