package dev.tutti.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.programs.LaunchOnTwoHosts;
import dev.tutti.mpi.programs.Sums;
import dev.tutti.mpi.programs.Traffic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One rank on one host and two on another, over TCP. */
@Tag("extended")
class TwoHostsTest {
  private static final String SCRIPT = Path.of("../scripts/two-hosts").toAbsolutePath().toString();

  @TempDir private Path scratch;

  @Test
  void ranksKnowTheirHostsAndSumLikeTheSimulator() throws Exception {
    assertThat(run(Stack.JAR, Sums.class.getName()).lines())
        .containsExactlyInAnyOrder(
            "0 of 3 on first",
            "1 of 3 on second",
            "2 of 3 on second",
            SemanticsTest.simulatedDigest());
  }

  @Test
  void allTrafficCrossesTheNetwork() throws Exception {
    assertThat(run(Stack.OPEN_MPI, Traffic.class.getName()).lines())
        .containsExactly(SemanticsTest.simulatedDigest());
  }

  @Test
  void aSourceFileThatAHostCannotSeeGetsARemedy() throws Exception {
    Path source = scratch.resolve("Join.java");
    Files.writeString(source, "void main() { dev.tutti.Tutti.run(comm -> comm.barrier()); }");
    Run run = run(Stack.OPEN_MPI, source.toString());
    assertThat(run.err()).contains("not on the class path of host second", "-Dtutti.dir=FOLDER");
    assertThat(run.status()).isEqualTo(1);
  }

  private Run run(Stack stack, String program) throws Exception {
    String launcher = stack.program().toString();
    Run trial = Run.of(List.of(SCRIPT, "true"), Map.of(), scratch);
    assumeTrue(
        trial.status() == 0,
        "MPI: cannot make two hosts, which needs root and iproute2: " + trial.err().strip());
    Path hosts =
        Files.writeString(scratch.resolve("hosts"), "10.77.0.1 slots=1\n10.77.0.2 slots=2\n");
    List<String> line = new ArrayList<>(List.of(SCRIPT));
    line.addAll(
        Run.java(
            List.of(),
            LaunchOnTwoHosts.class,
            launcher,
            stack.binding(),
            hosts.toString(),
            program));
    return Run.of(line, Map.of(), scratch);
  }
}
