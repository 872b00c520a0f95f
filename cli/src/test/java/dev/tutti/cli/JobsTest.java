package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.mpi.MpiInstallation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command as users run it, on the real transports. */
class JobsTest {
  private static final String PROGRAMS = "src/test/resources/programs/";

  @TempDir static Path classes;
  @TempDir Path jobs;
  @TempDir Path scratch;

  @BeforeAll
  static void compileScenario() {
    String[] arguments = {
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      classes.toString(),
      PROGRAMS + "Scenario.java"
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @AfterEach
  void noFileIsLeft() {
    assertThat(jobs).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "SHM", "chronicle"})
  void helloRunsFromSource(String transport) throws Exception {
    try (CommandProcess tutti =
        tutti("run", "-n", "4", "-t", transport, "../examples/Hello.java")) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out()).isEqualTo("0 sent 1\n");
      assertThat(tutti.err()).isEmpty();
    }
  }

  @Test
  @Tag("slow") // CI runs the demo itself.
  void theDemoGivesOneDigestEverywhere() throws Exception {
    try (CommandProcess tutti = tutti("demo")) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out())
          .containsPattern(
              "\nsim +yes +(\\p{XDigit}{16}) .*virtual.*\nchronicle +yes +\\1 .*s\nshm +yes +\\1 .*s\n");
      assertThat(tutti.out())
          .containsPattern(
              MpiInstallation.inspect(Optional.empty()).isUsable()
                  ? "\nshm +yes +(\\p{XDigit}{16}) .*\nmpi +yes +\\1 "
                  : "There is no mpi row");
    }
  }

  @Test
  void anExampleRefusesAnUnknownClass() throws Exception {
    try (CommandProcess tutti = tutti("example", "-n", "2", "is", "--class", "Z")) {
      assertThat(tutti.status()).isEqualTo(2);
      assertThat(tutti.err()).hasLineCount(1).contains("[--class S|W|A|B], not '--class Z'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "shm"})
  void ranksHaveTheirOwnStaticsAndWholeLinesAndTheRootHasInput(String transport) throws Exception {
    try (CommandProcess tutti =
        start(scenario(transport, "--label", "-Dcolour=red", "Scenario", "talk"))) {
      try (OutputStream in = tutti.process.getOutputStream()) {
        in.write("text".getBytes(UTF_8));
      }
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines())
          .containsExactlyInAnyOrder(
              "[0] calls 1, input text, colour red", "[1] calls 1, input text, colour red");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sim, throw, 1, rank 1 failed: java.io.IOException: no luck",
    "shm, throw, 1, rank 1 failed: java.io.IOException: no luck",
    "shm, open, 1, rank 1 failed: java.io.IOException: no luck",
    "sim, abort, 42, rank 1 aborted with status 42: enough",
    "shm, abort, 42, rank 1 aborted with status 42: enough",
    "sim, exit, 1, rank 1 ",
    "shm, exit, 1, rank 1 ",
  })
  void theFirstCauseComesFirst(String transport, String how, int status, String cause)
      throws Exception {
    try (CommandProcess tutti = start(scenario(transport, "Scenario", how))) {
      assertThat(tutti.status()).isEqualTo(status);
      assertThat(tutti.err()).startsWith(cause).containsOnlyOnce(cause);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "shm, INT, 130",
    "shm, TERM, 143",
    "shm, KILL, 137",
    "sim, INT, 130",
    "sim, KILL, 137"
  })
  void aSignalToTheLauncherLeavesNothing(String transport, String signal, int status)
      throws Exception {
    // A build that a script starts in the background ignores SIGINT, and so would its children.
    List<String> line = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
    line.addAll(scenario(transport, "Scenario", "wait"));
    try (CommandProcess tutti = start(line)) {
      while (tutti.out().lines().count() < 2 && tutti.process.isAlive()) {
        Thread.sleep(10);
      }
      List<ProcessHandle> ranks = tutti.process.descendants().toList();
      try {
        assertThat(ranks).isNotEmpty();
        String pid = Long.toString(tutti.process.pid());
        new ProcessBuilder("perl", "-e", "kill @ARGV", signal, pid).start().waitFor();
        assertThat(tutti.status()).isEqualTo(status);
        // A zombie counts as alive until somebody collects it, but it has no command.
        while (ranks.stream().anyMatch(rank -> rank.info().command().isPresent())) {
          Thread.sleep(10);
        }
        assertThat(tutti.err()).isEmpty();
      } finally {
        ranks.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private List<String> scenario(String transport, String... rest) {
    List<String> line =
        CommandProcess.tutti(jobs, "run", "-n", "2", "-t", transport, "-cp", classes.toString());
    line.addAll(List.of(rest));
    return line;
  }

  private CommandProcess tutti(String... arguments) throws IOException {
    return start(CommandProcess.tutti(jobs, arguments));
  }

  private CommandProcess start(List<String> line) throws IOException {
    return new CommandProcess(new ProcessBuilder(line), scratch);
  }
}
