package dev.tutti.testing.conformance;

import java.util.List;
import org.junit.jupiter.api.Tag;

/** Rank 2 does without rings, so it counts as a host of its own, which the others reach by MPI. */
@MpiConformance.On(launcher = "mpirun.openmpi", binding = "ffm", ranks = 4, rings = "on")
@Tag("extended")
class TwoKindsOfLinkConformanceTest extends MpiConformance {
  @Override
  List<String> wordsBeforeJava() {
    String script =
        "[ $OMPI_COMM_WORLD_RANK != 2 ] || export _JAVA_OPTIONS=-Dtutti.mpi.rings=off; exec \"$@\"";
    return List.of("sh", "-c", script, "sh");
  }
}
