package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.programs.Part;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tutti under one {@code mpirun} with programs in Python. */
@Tag("extended")
class OtherProgramsTest {
  private static final String PYTHON = "/usr/bin/python3";

  @TempDir private Path scratch;

  @BeforeEach
  void requireMpi4py() throws Exception {
    assumeTrue(
        Files.isExecutable(Path.of(PYTHON))
            && Run.of(List.of(PYTHON, "-c", "import mpi4py"), Map.of(), scratch).status() == 0,
        "MPI: python3-mpi4py is not installed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ffm", "jar"})
  void aColorMakesAJobOfPartOfTheWorld(String binding) throws Exception {
    var _ = new Stack(Stack.OPEN_MPI.launcher(), binding).program();
    String[] options = {"-Dtutti.mpi.color=7", "-Dtutti.mpi.binding=" + binding};
    List<String> python = python("neighbour.py", "split");
    Run run = Run.together(List.of(python, java(1, options), python, java(3, options)), scratch);
    assertThat(run.lines())
        .containsExactlyInAnyOrder("java has [1, 3]", "python sums to 2", "python sums to 2");
  }

  @Test
  void aHostProgramHandsOverACommunicatorAndKeepsIt() throws Exception {
    List<String> host =
        python(
            "host.py",
            System.getProperty("java.home") + "/lib/server/libjvm.so",
            System.getProperty("java.class.path"),
            Part.class.getName().replace('.', '/'));
    assertThat(Run.together(Collections.nCopies(4, host), scratch).lines())
        .hasSize(5)
        .containsOnly("java has [3, 1]", "python sums to 2 of 4");
  }

  @Test
  void aStartThatWaitsForAnotherProgramSaysSoOnce() throws Exception {
    Run run = Run.together(List.of(python("neighbour.py", "late"), java(1), java(2)), scratch);
    assertThat(run.err())
        .containsOnlyOnce("has waited 10 s in MPI_Comm_dup, for all 3 processes of MPI_COMM_WORLD")
        .contains("-Dtutti.mpi.color=N");
  }

  @Test
  void aHandleNeedsAnApplicationThatHasInitialisedMpi() throws Exception {
    Run run = Run.together(List.of(java(0, "-Dtutti.mpi.communicator=0")), scratch);
    assertThat(run.err())
        .contains("tutti.mpi.communicator is set, but the application has not initialised");
    assertThat(run.status()).isNotZero();
  }

  private static List<String> python(String script, String... arguments) {
    return Stream.concat(Stream.of(PYTHON, "src/test/python/" + script), Stream.of(arguments))
        .toList();
  }

  private static List<String> java(int worldRank, String... options) {
    Stream<String> own = Stream.of("-Dworld.rank=" + worldRank, "-XX:TieredStopAtLevel=1");
    return Run.java(Stream.concat(own, Stream.of(options)).toList(), Part.class);
  }
}
