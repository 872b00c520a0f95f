package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @Test
  void everyPartGetsALineAndALackGetsItsRemedy(@TempDir Path scratch) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(CommandProcess.tutti(scratch, "doctor"));
    builder.environment().put("PATH", scratch.toString());
    builder.environment().put("CUDA_VISIBLE_DEVICES", "");
    try (CommandProcess tutti = new CommandProcess(builder, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines().map(line -> line.replaceFirst("  .*", "")))
          .containsExactly(
              "JDK",
              "cores",
              "shared memory",
              "MPI launcher",
              "MPI library",
              "ffm binding",
              "jar binding",
              "mpi on a host",
              "GPUs");
      assertThat(tutti.out())
          .containsPattern("MPI launcher +lacking .*mpirun.*apt install openmpi-bin");
    }
  }
}
