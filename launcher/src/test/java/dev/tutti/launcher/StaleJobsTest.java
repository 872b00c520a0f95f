package dev.tutti.launcher;

import static dev.tutti.launcher.TestJob.spec;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleJobsTest {
  @TempDir Path jobs;

  @Test
  void aRunRemovesOnlyWhatDeadJobsLeft(@TempDir Path elsewhere) throws Exception {
    Path dead = Files.createDirectory(jobs.resolve("tutti-job-dead"));
    Files.createFile(JobDirectory.lockFile(dead));
    Files.createSymbolicLink(dead.resolve("link"), elsewhere);
    Path neverLocked = Files.createDirectory(jobs.resolve("tutti-job-old"));
    Files.setLastModifiedTime(neverLocked, FileTime.fromMillis(0));
    Path beingMade = Files.createDirectory(jobs.resolve("tutti-job-new"));
    Path link = Files.createSymbolicLink(jobs.resolve("tutti-job-link"), elsewhere);
    Path bystander = Files.createFile(JobDirectory.lockFile(elsewhere));

    try (TestJob job = new TestJob(spec(jobs, 1, "describe"))) {
      assertThat(job.status()).isZero();
    }

    assertThat(jobs.toFile().listFiles())
        .containsExactlyInAnyOrder(beingMade.toFile(), link.toFile());
    assertThat(bystander).exists();
  }

  @Test
  void aJobSurvivesTheSweepOfAnotherInTheSameJvm() throws Exception {
    try (TestJob waiting = new TestJob(spec(jobs, 1, "wait"))) {
      TestJob.await(() -> waiting.pids().size() == 2);
      try (TestJob other = new TestJob(spec(jobs, 1, "probe locks"))) {
        assertThat(other.status()).isZero();
        assertThat(other.out()).isEqualTo("locked\n");
      }
    }
  }
}
