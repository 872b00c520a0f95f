package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.mpi.MpiInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The toolkit in real jobs, through the examples. */
@Tag("extended")
class ToolkitJobsTest extends TransportJobs {
  private static final String PYTHON = "/usr/bin/python3";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-n 4 | r.normal(size=(12, 7, 211)) + 1j * r.normal(size=(12, 7, 211))",
        "-n 2 -t mpi | np.asfortranarray(r.normal(size=(16, 30, 9)).astype('>f4'))",
        "-n 6 -t sim | r.integers(-9, 9, (1, 2, 5))"
      })
  void theFftIsNumPys(String options, String array) throws Exception {
    assumeTrue(
        Files.exists(Path.of("/usr/lib/python3/dist-packages/numpy")),
        "NumPy: Debian's python3-numpy is not installed");
    assumeTrue(
        !options.contains("mpi") || MpiInstallation.inspect(Optional.empty()).isUsable(),
        "MPI: it is not installed");
    succeed(
        List.of(
            PYTHON,
            "-c",
            "import numpy as np; r = np.random.default_rng(1); np.save('a', " + array + ")"));
    succeed(
        CommandProcess.tutti(
            jobs, ("example " + options + " fft --in a.npy --out b.npy").split(" ", -1)));
    String compare =
        "import numpy as np; a, b = np.fft.fftn(np.load('a.npy').astype('c16')), np.load('b.npy');"
            + " assert a.shape == b.shape; print(abs(a - b).max() / abs(a).max())";
    assertThat(Double.parseDouble(succeed(List.of(PYTHON, "-c", compare)))).isLessThan(1e-13);
  }

  @Test
  void theSweepPrintsTheSameOnProcessesAndShowsABarOnlyAtATerminal() throws Exception {
    String alone =
        succeed(
            CommandProcess.tutti(
                jobs, "example", "-n", "1", "-t", "sim", "sweep", "--angles", "17"));
    List<String> sweep =
        CommandProcess.tutti(jobs, "example", "-n", "3", "sweep", "--angles", "17");
    assertThat(succeed(sweep)).isEqualTo(alone).hasLineCount(4);

    assumeTrue(Files.exists(Path.of(PYTHON)), "it needs Python, to make a terminal");
    sweep.addAll(0, List.of(PYTHON, "-c", "import pty, sys; pty.spawn(sys.argv[1:])"));
    assertThat(succeed(sweep)).contains("#] 68/68 tasks in");
  }

  @Test
  void exitingWhileAStopSignalIsWatchedDoesNotHang() throws Exception {
    Files.writeString(
        scratch.resolve("Leaves.java"),
        """
        void main() {
          dev.tutti.toolkit.checkpoint.StopSignal.watch(dev.tutti.Tutti.open());
          System.exit(3);
        }
        """);
    try (CommandProcess tutti = new CommandProcess(run("shm", "Leaves.java"), scratch)) {
      assertThat(tutti.status()).isEqualTo(1);
      assertThat(tutti.err()).contains("exited with status 3");
    }
  }

  private String succeed(List<String> line) throws Exception {
    try (CommandProcess command =
        new CommandProcess(new ProcessBuilder(line).directory(scratch.toFile()), scratch)) {
      assertThat(command.status()).as(command.err()).isZero();
      assertThat(command.err()).isEmpty();
      return command.out();
    }
  }
}
