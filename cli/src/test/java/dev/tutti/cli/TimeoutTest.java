package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.cli.options.Times;
import dev.tutti.mpi.MpiInstallation;
import dev.tutti.replay.Mishaps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stuck job says what each rank is doing before it ends. */
class TimeoutTest {
  private static final String AT =
      " at dev\\.tutti\\.replay\\.Mishaps\\.stuck\\(Mishaps.java:\\d+\\)";

  @TempDir Path jobs;
  @TempDir Path scratch;

  @Test
  void everyRankIsReportedOnShm() throws Exception {
    everyRankIsReported("shm", 3);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"chronicle", "mpi"})
  void everyRankIsReportedOn(String transport) throws Exception {
    assumeTrue(
        !transport.equals("mpi") || MpiInstallation.inspect(Optional.empty()).isUsable(),
        "MPI: no launcher and library are installed");
    everyRankIsReported(transport, 8);
  }

  @ParameterizedTest
  @CsvSource({"90, PT90S", "1.5s, PT1.5S", "500 MS, PT0.5S", ".5m, PT30S", "2 hours, PT2H"})
  void timesAreReadAsPeopleTypeThem(String text, Duration time) {
    assertThat(Times.parse("--timeout", text)).isEqualTo(time);
  }

  /** On a busy machine the ranks may still be starting at the deadline, and get more time. */
  private void everyRankIsReported(String transport, int seconds) throws Exception {
    List<String> expected =
        List.of(
            "the job timed out after " + seconds + " s",
            "rank 0 is in receive\\(int\\[1], from rank 1, tag 7\\)"
                + AT
                + ", and waits for rank 1",
            "rank 1 computes" + AT,
            "rank 2 (is stopped by a signal|does not answer: its process is stopped).*",
            "rank 3 polls receive\\(int\\[1], from any rank, tag 8\\)"
                + AT
                + ", and waits for any rank",
            "rank 4 is in barrier\\(\\)" + AT + ", and waits for ranks 0, 1, 2, 3",
            "rank 5 is in barrier\\(\\)" + AT + ", and waits for ranks 0, 1, 2, 3");
    // Open MPI would take an option with "cp" in it for the class path's, if it came first.
    String words =
        "run -n 6 -t %s --timeout %d -J-XX:TieredStopAtLevel=1 -Dword=tcp %s stuck"
            .formatted(transport, seconds, Mishaps.class.getName());
    List<String> line = CommandProcess.tutti(jobs, words.split(" ", -1));
    try (CommandProcess tutti = new CommandProcess(new ProcessBuilder(line), scratch)) {
      assertThat(tutti.status()).isEqualTo(1);
      assertThat(jobs).isEmptyDirectory();
      // Each rank prints the milliseconds that it had left for getting stuck.
      boolean wasHurried =
          tutti.out().lines().filter(left -> Long.parseLong(left) > 5000).count() < 6;
      Pattern report = Pattern.compile(String.join("\\R", expected));
      if (wasHurried && seconds < 20 && !report.matcher(tutti.err()).find()) {
        everyRankIsReported(transport, 3 * seconds);
        return;
      }
      assertThat(tutti.err()).containsPattern(report);
    }
  }
}
