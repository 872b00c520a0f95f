package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.programs.Parent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether a JVM that was given no transport joins a job or runs alone. */
@Tag("extended")
class PlainJavaTest {
  private static final List<String> JAVA =
      Run.java(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Parent.class);
  private static final String[] TWO_RANKS = {"0 of 2 on mpi", "1 of 2 on mpi"};
  private static final String ALONE = "0 of 1 on solo";

  // The shell stays as the JVM's parent, because it has more to do.
  private static final List<String> SCRIPT = List.of("sh", "-c", "\"$@\" && true", "sh");

  @TempDir private Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"mpirun.openmpi", "mpiexec.mpich"})
  void aScriptPassesItsRankOnButARankDoesNot(String launcher) throws Exception {
    List<String> line = join(SCRIPT, JAVA, List.of("during"), SCRIPT, JAVA);
    Run run = Run.plain(new Stack(launcher, "ffm"), line, scratch);
    assertThat(run.lines()).hasSize(3).contains(TWO_RANKS).contains(ALONE);
    assertThat(run.err()).containsOnlyOnce("this process runs alone");
  }

  @Test
  void aChildOfTuttiRunIsAloneEvenBeforeItsParentHasOpened() {
    String[] arguments = join(List.of("before"), JAVA).toArray(String[]::new);
    assertThat(Run.of(Stack.MPICH.job(1, Parent.class, arguments)).lines())
        .containsExactlyInAnyOrder(ALONE, "0 of 1 on mpi");
  }

  @Test
  void aRankCanLaunchAJobOfItsOwn() throws Exception {
    List<String> mpiexec = List.of(Stack.MPICH.program().toString(), "-n", "1");
    assertThat(run(mpiexec, JAVA, List.of("during"), mpiexec, JAVA).lines())
        .containsExactly("0 of 1 on mpi", "0 of 1 on mpi");
  }

  @Test
  void aScriptWithAPreloadedLibraryIsNoRank() throws Exception {
    List<String> line = join(List.of("env", "LD_PRELOAD=libmpich.so.12"), SCRIPT, JAVA);
    assertThat(Run.plain(Stack.MPICH, line, scratch).lines()).contains(TWO_RANKS);
  }

  @Test
  void hydrasPortGivesOneJob() throws Exception {
    assertThat(Run.plain(Stack.MPICH, join(List.of("-pmi-port"), JAVA), scratch).lines())
        .containsExactlyInAnyOrder(TWO_RANKS);
  }

  @Test
  void aSlurmStepOfOneTaskIsAlone() throws Exception {
    assertThat(run(slurm("srun -n1"), JAVA).lines()).containsExactly(ALONE);
  }

  @Test
  void soIsSlurmsInteractiveStep() throws Exception {
    // This is how salloc starts its shell.
    assertThat(run(slurm("salloc -n4 srun --interactive --preserve-env"), JAVA).lines())
        .containsExactly(ALONE);
  }

  @Test
  void theTasksOfASlurmStepAreOneJobOrAnError() throws Exception {
    Stack.MPICH.program();
    assertThat(run(slurm("srun -n2 --mpi=pmi2"), JAVA, List.of("during"), JAVA).lines())
        .hasSize(3)
        .contains(TWO_RANKS)
        .contains(ALONE);
    List<String> mpich = Run.java(List.of("-Dtutti.mpi.library=libmpich.so.12"), Parent.class);
    Run unjoined = run(slurm("srun -n2 --mpi=none"), mpich);
    assertThat(unjoined.out()).isEmpty();
    assertThat(unjoined.err()).contains("SLURM_STEP_NUM_TASKS=2");
  }

  private static List<String> slurm(String command) {
    assumeTrue(
        System.getenv("SLURM_CONF") != null,
        "Slurm: SLURM_CONF is not set; scripts/with-slurm sets it");
    return List.of(command.split(" "));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private Run run(List<String>... parts) throws Exception {
    return Run.of(join(parts), Map.of(), scratch);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static List<String> join(List<String>... parts) {
    return Stream.of(parts).flatMap(List::stream).toList();
  }
}
