package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.mpi.programs.Beyond2GiB;
import dev.tutti.mpi.programs.Sums;
import dev.tutti.mpi.programs.Traffic;
import dev.tutti.mpi.programs.Traps;
import dev.tutti.mpi.programs.Vendor;
import dev.tutti.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs programs that check their own results, many checks to each {@code mpirun}. */
@Tag("extended")
class SemanticsTest {
  static final String STACKS = "dev.tutti.mpi.Stack#all";
  static final List<String> VENDOR = List.of("-Dtutti.mpi.collectives=vendor");

  @ParameterizedTest
  @MethodSource(STACKS)
  void noTrapOfMpiShows(Stack stack) {
    List<String> lines = Run.of(stack.job(2, Traps.class)).lines();
    assertThat(lines.getFirst()).matches("(Open MPI|MPICH) \\(" + stack.binding() + "\\)");
    assertThat(lines.getLast()).isEqualTo("cores " + Runtime.getRuntime().availableProcessors());
  }

  @Test
  void noneShowsOverUcxWithVendorCollectives() {
    List<String> ucx =
        List.of("--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any".split(" "));
    JobSpec job =
        Stack.JAR
            .jobWith(VENDOR, 2, Traps.class)
            .withTransportOptions(Stack.JAR.options(ucx).toMap());
    assertThat(Run.of(job).lines()).contains("Open MPI (jar)");
  }

  @ParameterizedTest
  @MethodSource(STACKS)
  void allTrafficArrivesAndSumsHaveTheSimulatorsBits(Stack stack) {
    assertThat(Run.of(stack.job(3, Traffic.class)).lines()).containsExactly(simulatedDigest());
  }

  @ParameterizedTest
  @MethodSource(STACKS)
  void vendorCollectivesAgreeWithTuttis(Stack stack) {
    assertThat(Run.of(stack.jobWith(VENDOR, 3, Vendor.class)).lines()).isEmpty();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource(STACKS)
  void messagesAndOffsetsGoBeyond2GiB(Stack stack) {
    assertThat(Run.of(stack.jobWith(List.of("-Xmx4g"), 2, Beyond2GiB.class)).lines()).isEmpty();
  }

  /** Of three ranks. */
  static String simulatedDigest() {
    return Simulator.run(3, comm -> Sums.digest(comm)).getFirst();
  }
}
