package dev.tutti.launcher;

import static dev.tutti.launcher.TestJob.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.files.RankProperties;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("extended")
class FailureTest {
  private static final Map<String, String> ONE_PROCESS = Map.of("oneProcess", "");

  @TempDir Path jobs;

  @ParameterizedTest
  @CsvSource({
    "throw, 1, rank 1 failed: java.io.IOException: no luck",
    "interrupted, 1, rank 1 failed: java.io.IOException: no luck",
    "hoard, 1, rank 1 failed: java.lang.OutOfMemoryError: Java heap space",
    "abort, 42, rank 1 gave up",
    "exit 3, 1, rank 1 exited with status 3",
    "exit 0, 1, rank 1 left too soon",
  })
  void oneRankEndsTheJob(String how, int status, String firstLine) throws Exception {
    JobSpec spec =
        TestJob.withOption(spec(jobs, 2, how), "-Xmx32m")
            .withTransportOptions(Map.of("objection", " left too soon"));
    try (TestJob job = new TestJob(spec)) {
      assertThat(job.status()).isEqualTo(status);
      assertThat(job.err()).startsWith(firstLine + "\n").containsOnlyOnce(firstLine);
      job.assertNothingLeft(jobs, 4);
    }
  }

  @Test
  void aFailedJobStartsAgainAtMostSoOften() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, "abort").withRestarts(2))) {
      assertThat(job.status()).isEqualTo(42);
      assertThat(job.err().lines())
          .containsExactly(
              "rank 1 gave up",
              "tutti: starting the job again, restart 1 of 2",
              "rank 1 gave up",
              "tutti: starting the job again, restart 2 of 2",
              "rank 1 gave up");
      job.assertNothingLeft(jobs, 12);
    }
  }

  @ParameterizedTest
  @CsvSource({"describe, 0", "wrong usage, 2"})
  void someEndingsNeedNoRestart(String how, int status) throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, how).withRestarts(1))) {
      assertThat(job.status()).isEqualTo(status);
      assertThat(job.err()).doesNotContain("again");
    }
  }

  @Test
  void ofManyFailuresOnlyOneIsPrintedWithItsTrace() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 4, "all fail"))) {
      assertThat(job.status()).isEqualTo(1);
      assertThat(job.err())
          .matches(
              "(?s)rank (\\d) failed: java.lang.IllegalStateException: from \\1\n\tat .*Programs.main.*")
          .containsOnlyOnce("IllegalStateException");
    }
  }

  @Test
  void aKilledRankIsNamedWithItsSignal() throws Exception {
    try (TestJob job =
        new TestJob(spec(jobs, 2, "prompt"), new PipedInputStream(new PipedOutputStream()))) {
      TestJob.await(() -> !job.out().isEmpty());
      ProcessHandle.current()
          .children()
          .filter(
              child -> child.info().commandLine().orElse("").contains(RankProperties.RANK + "=0 "))
          .forEach(ProcessHandle::destroyForcibly);
      assertThat(job.status()).isEqualTo(1);
      assertThat(job.err()).isEqualTo("rank 0 was killed by signal 9 (SIGKILL)\n");
      assertThat(jobs).isEmptyDirectory();
    }
  }

  @Test
  void anInterruptEndsTheJob() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, "wait"))) {
      TestJob.await(() -> job.pids().size() == 4);
      job.interrupt();
      assertThat(job.status()).isEqualTo(130);
      assertThat(job.err()).isEmpty();
      job.assertNothingLeft(jobs, 4);
    }
  }

  @Test
  void aProcessOfAllRanksGivesTheJobItsStatus() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, "exit 3").withTransportOptions(ONE_PROCESS))) {
      assertThat(job.status()).isEqualTo(3);
      assertThat(job.err()).isEmpty();
      job.assertNothingLeft(jobs, 2);
    }
  }

  @Test
  void aProcessWithGraceIsAskedToEnd() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 2, "wait").withTransportOptions(ONE_PROCESS))) {
      TestJob.await(() -> job.pids().size() == 2);
      job.interrupt();
      assertThat(job.status()).isEqualTo(130);
      assertThat(job.out()).endsWith("asked to end\n");
      job.assertNothingLeft(jobs, 2);
    }
  }
}
