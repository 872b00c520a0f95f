package dev.tutti.mpi;

import static dev.tutti.mpi.SemanticsTest.STACKS;
import static dev.tutti.mpi.SemanticsTest.VENDOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.mpi.programs.Endings;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("extended")
class EndingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "throw | rank 1 failed: java.io.IOException: disk on fire",
        "main-sending | rank 1 failed: java.io.IOException: disk on fire",
        "free | rank 1 failed: dev.tutti.TuttiException: send(byte[67108864], to rank 0, tag 0) on rank 1: its memory was freed",
        "exit | rank 1 called System.exit at Endings.java:",
        "open | rank 1 exited with its communicator still open",
        "return | rank 0 failed: dev.tutti.TuttiException: barrier"
      })
  void theCauseAndItsRankComeFirst(String way, String start) throws Exception {
    Run run = Run.of(Stack.OPEN_MPI.job(2, Endings.class, way));
    assertThat(run.err()).startsWith(start);
    assertThat(run.status()).isEqualTo(1);
    awaitTheEndOf(run.out());
  }

  @ParameterizedTest
  @MethodSource(STACKS)
  void abortGivesTheJobItsStatus(Stack stack) throws Exception {
    Run run = Run.of(stack.job(2, Endings.class, "abort"));
    assertThat(run.err()).startsWith("rank 1 aborted with status 42: enough");
    assertThat(run.status()).isEqualTo(42);
    awaitTheEndOf(run.out());
  }

  @ParameterizedTest
  @MethodSource(STACKS)
  void anErrorOfMpiHasItsText(Stack stack) {
    Run run = Run.of(stack.jobWith(VENDOR, 2, Endings.class, "truncate"));
    assertThat(run.err())
        .containsPattern(
            "rank 1 failed: dev.tutti.TuttiException: .*[tT]est failed: (MPI_ERR_TRUNCATE|.*error stack)");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aVendorCollectiveDoesNotWaitForAFinishedRank() {
    Run run = Run.of(Stack.OPEN_MPI.jobWith(VENDOR, 2, Endings.class, "return"));
    assertThat(run.err()).contains("it waits for rank 1, which has finished");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void nobodyWaitsForARankThatNeverOpens() {
    Run run = Run.of(Stack.MPICH.job(2, Endings.class, "never-open"));

    assertThat(run.err()).contains("it waits for rank 1, which has finished");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aRankThatDiesEndsTheJob() throws Exception {
    Run run = Run.of(Stack.OPEN_MPI.job(2, Endings.class, "halt"));
    assertThat(run.status()).isEqualTo(9);
    awaitTheEndOf(run.out());
  }

  @Test
  void exitingAfterTheSessionIsASuccess() {
    assertThat(Run.of(Stack.MPICH.job(2, Endings.class, "exit-afterwards")))
        .isEqualTo(new Run(0, "", ""));
  }

  @Test
  void anExceptionOutOfMainEndsAPlainJob(@TempDir Path scratch) throws Exception {
    Run run = Run.plain(Stack.MPICH, Run.java(List.of(), Endings.class, "main"), scratch);
    assertThat(run.err()).startsWith("rank 1 failed: java.io.IOException: disk on fire");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aRanksChildEndsWithIt() throws Exception {
    awaitTheEndOf(Run.of(Stack.MPICH.job(1, Endings.class, "child")).lines().getFirst());
  }

  @Test
  void aRanksChildEndsWithItsAbort(@TempDir Path scratch) throws Exception {
    Run run =
        Run.plain(Stack.MPICH, Run.java(List.of(), Endings.class, "child-and-abort"), scratch);
    assertThat(run.status()).isEqualTo(42);
    awaitTheEndOf(run.out());
  }

  @Test
  void aCancelledJobLeavesNoProcess() throws Exception {
    JobSpec job = Stack.OPEN_MPI.job(2, Endings.class, "hang");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    FutureTask<Integer> status =
        new FutureTask<>(() -> new Launcher(InputStream.nullInputStream(), out, err).run(job));
    Thread launcher = Thread.ofPlatform().start(status);
    try {
      while (!out.toString(UTF_8).contains("\n") && !status.isDone()) {
        Thread.sleep(20);
      }
    } finally {
      launcher.interrupt();
    }
    assertThat(status.get()).isEqualTo(Launcher.CANCELLED);
    assertThat(err.toString(UTF_8)).doesNotContain("rank 0", "rank 1");
    awaitTheEndOf(out.toString(UTF_8));
  }

  /** Ends by the test's timeout if a rank lives on. A dead one has no command, even as a zombie. */
  private static void awaitTheEndOf(String output) throws InterruptedException {
    for (String pid : output.lines().findFirst().orElseThrow().split(" ", 2)) {
      while (ProcessHandle.of(Long.parseLong(pid)).flatMap(p -> p.info().command()).isPresent()) {
        Thread.sleep(20);
      }
    }
  }
}
