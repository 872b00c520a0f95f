package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.cli.options.Installation;
import dev.tutti.testing.conformance.Conformance;
import dev.tutti.testing.conformance.RunResult;
import dev.tutti.testing.conformance.Target;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("extended")
class ConformTest {
  @TempDir Path scratch;
  @TempDir Path jobs;

  @ParameterizedTest
  @ValueSource(strings = {"sim", "shm"})
  void aSoundTransportPassesAndLeavesNothing(String transport) throws Exception {
    try (CommandProcess tutti =
        start("conform -n 2 --cases 20 --seed 7 -Dtutti.checked=true -t " + transport)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines())
          .containsExactly(
              "Checking " + transport + " with 20 programs of 1 to 2 ranks, from seed 7.",
              "PASSED: every program agrees with the model, bit for bit.");
      assertThat(jobs).isEmptyDirectory();
    }
  }

  @Test
  void aFailureIsPrintedWithTheSeedThatRepeatsIt() {
    Target faulty =
        (program, _) ->
            program.seed() == 12
                ? new RunResult(RunResult.Kind.WRONG, "a bit differs")
                : RunResult.PASSED;
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(screen, false, UTF_8);

    int status = ConformCommand.check(Conformance.upTo(3), faulty, new ProgressBar(out, 300), out);

    assertThat(status).isOne();
    assertThat(screen.toString(UTF_8))
        .containsSubsequence(
            "11/300",
            "This program fails",
            "seed 12, 1 rank",
            "a bit differs",
            "--seed 12 --cases 1")
        .doesNotContain("PASSED");
  }

  @ParameterizedTest
  @CsvSource({
    "-n 2 --cases 0, cases is 0",
    "-n 2 --limit 0, not positive",
    "-n 2 -Dtutti.chunk=0, tutti.chunk",
    "-n 2 -t pigeon, unknown transport 'pigeon'"
  })
  void wrongUsageIsRefused(String arguments, String reason) throws Exception {
    try (CommandProcess tutti = start("conform " + arguments)) {
      assertThat(tutti.status()).isEqualTo(2);
      assertThat(tutti.err()).contains(reason).hasLineCount(1);
    }
  }

  @Test
  void usersRanksDoNotGetTheSuite() {
    assertThat(Installation.job(1, "shm", "Main").tuttiClassPath())
        .contains("engine")
        .doesNotContain("property-tests");
  }

  @Test
  void theBarFillsAndIsWiped() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (ProgressBar bar = new ProgressBar(new PrintStream(screen, false, UTF_8), 4)) {
      bar.show(1);
    }
    assertThat(screen.toString(UTF_8).split("\r"))
        .containsExactly(
            "",
            "[" + "-".repeat(40) + "] 0/4",
            "[" + "#".repeat(10) + "-".repeat(30) + "] 1/4",
            " ".repeat(46));
  }

  private CommandProcess start(String words) throws Exception {
    return new CommandProcess(
        new ProcessBuilder(CommandProcess.tutti(jobs, words.split(" "))), scratch);
  }
}
