package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.programs.Chatter;
import dev.tutti.mpi.programs.Cores;
import dev.tutti.mpi.programs.Hosted;
import dev.tutti.mpi.programs.Sums;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("extended")
class StartingTest {
  @TempDir private Path scratch;

  @Test
  void plainMpirunWorksAndWarnsOfItsBinding() throws Exception {
    Run run = Run.plain(Stack.OPEN_MPI, Run.java(List.of(), Cores.class), scratch);
    assertThat(run.lines()).hasSize(1).allMatch(line -> line.startsWith("2 ranks"));
    boolean bound =
        run.out().contains("with 1 cores") && Runtime.getRuntime().availableProcessors() > 1;
    assertThat(run.err().contains("give it --bind-to none")).as(run.toString()).isEqualTo(bound);
  }

  @Test
  void theWrongLibraryIsAnErrorAndNotTwoJobs() throws Exception {
    Stack.MPICH.program();
    List<String> java = Run.java(List.of("-Dtutti.mpi.library=libmpich.so.12"), Sums.class);
    Run run = Run.plain(Stack.OPEN_MPI, java, scratch);
    assertThat(run.err()).contains("OMPI_COMM_WORLD_SIZE=2", "libmpich.so.12", "rank 0 of 1");
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isNotZero();
  }

  @Test
  void aSlurmStepThatMpiDoesNotJoinIsAnError() throws Exception {
    Stack.MPICH.program();
    Run run =
        Run.of(
            Run.java(List.of("-Dtutti.mpi.library=libmpich.so.12"), Sums.class),
            Map.of("SLURM_STEP_NUM_TASKS", "4", "SLURM_PROCID", "2"),
            scratch);
    assertThat(run.err()).contains("SLURM_STEP_NUM_TASKS=4", "rank 0 of 1", "--mpi");
    assertThat(run.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jar", "ffm"})
  void anApplicationsOwnMpiIsJoinedAndLeftToIt(String binding) throws Exception {
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + Stack.JAR_FILE;
    List<String> options = List.of("-cp", classPath, "-Dtutti.mpi.binding=" + binding);
    assertThat(Run.plain(Stack.JAR, Run.java(options, Hosted.class), scratch).lines())
        .containsExactlyInAnyOrder("Open MPI (" + binding + ")", "finalised", "finalised");
  }

  @Test
  void argumentsStayTextAndLinesStayWhole() {
    List<String> arguments = List.of(":", "--mca", "btl", "a b", "", "$(id)", "-np", "é\"");
    JobSpec job =
        Stack.OPEN_MPI
            .jobWith(List.of("-Dstdout.encoding=UTF-8"), 2, Chatter.class)
            .withArguments(arguments)
            .withLabels(true);
    List<String> lines = Run.of(job).lines();
    assertThat(lines.getFirst()).isEqualTo("[0] " + arguments);
    assertThat(lines.size()).isEqualTo(403);
    for (String rank : List.of("0", "1")) {
      String label = "[" + rank + "] ";
      assertThat(Collections.frequency(lines, label + rank.repeat(10_000))).isEqualTo(200);
      assertThat(Collections.frequency(lines, label + "no end")).isEqualTo(1);
    }
  }

  @Test
  void whatIsMissingIsRefusedBeforeAnyRankStarts() {
    JobSpec job = JobSpec.of(2, "mpi", Sums.class.getName());
    assertThatThrownBy(() -> Run.of(job.withTransportOptions(Map.of("mpirun", "absent-mpirun"))))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll("looked for absent-mpirun on the PATH", "apt install openmpi-bin");
    assertThatThrownBy(() -> Run.of(job.withJvmOptions(List.of("-Dtutti.mpi.binding=jni"))))
        .isInstanceOf(LaunchException.class)
        .hasMessage("tutti.mpi.binding: 'jni' is not one of [auto, jar, ffm]");
  }

  @Test
  void aMissingJarIsNeverReplacedByFfm() {
    Run run = Run.of(Stack.JAR.jobWith(List.of("-Dtutti.mpi.jar=absent.jar"), 1, Sums.class));
    assertThat(run.err())
        .startsWith("tutti: rank 0 cannot start MPI")
        .contains("absent.jar", "build-mpi-jar");
    assertThat(run.status()).isEqualTo(2);
  }
}
