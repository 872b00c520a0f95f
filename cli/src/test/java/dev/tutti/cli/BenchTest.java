package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
  @TempDir Path jobs;
  @TempDir Path scratch;

  /**
   * The benchmark checks its own results, so its status is what matters; the times are not judged.
   */
  @Test
  void printsAPlainLinePerCell() throws Exception {
    String[] arguments = "bench -n 2 --memory Shared --format plain --sizes 32k".split(" ");
    try (CommandProcess tutti =
        new CommandProcess(new ProcessBuilder(CommandProcess.tutti(jobs, arguments)), scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().replaceAll(" \\d+\\.\\d{3}\n", ";"))
          .isEqualTo("barrier 0;pingpong 32768;allreduce 32768;broadcast 32768;alltoallv 32768;");
    }
  }
}
