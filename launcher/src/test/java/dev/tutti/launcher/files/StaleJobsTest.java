package dev.tutti.launcher.files;

import static dev.tutti.launcher.TestJob.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.launcher.TestJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleJobsTest {
  private static final String HERE = JobName.HOST_PREFIX + "1-a-";
  private static final String LOCK = "launcher.lock";

  @TempDir Path jobs;

  @Test
  void aRunRemovesOnlyWhatDeadJobsLeft(@TempDir Path elsewhere) throws Exception {
    Files.createSymbolicLink(old(jobs, HERE + 1, LOCK).resolve("link"), elsewhere);
    old(jobs, HERE + 2);
    old(jobs, HERE + 3, "launcher.new");
    Path beingMade = Files.createDirectory(jobs.resolve(HERE + 4));
    Path link = Files.createSymbolicLink(jobs.resolve(HERE + 5), elsewhere);
    Path bystander = Files.createFile(JobDirectory.lockFile(elsewhere));
    Path[] usersOwn = {
      old(jobs, "tutti-job-1", "job.journal"),
      old(jobs, "tutti-job-2"),
      old(jobs, HERE + "6.copy", LOCK),
      old(jobs, HERE + 7, "launcher.new", "notes")
    };

    try (TestJob job = new TestJob(spec(jobs, 1, "describe"))) {
      assertThat(job.status()).isZero();
    }

    try (Stream<Path> left = Files.list(jobs)) {
      assertThat(left).hasSize(6).contains(beingMade, link).contains(usersOwn);
    }
    assertThat(usersOwn[3].toFile().list()).hasSize(2);
    assertThat(bystander).exists();
  }

  @Test
  void theSweepKnowsTheNamesThatAreGenerated() throws Exception {
    try (JobDirectory directory = JobDirectory.createIn(jobs)) {
      assertThat(directory.path().getFileName().toString())
          .startsWith(JobName.HOST_PREFIX)
          .matches(JobName::isGenerated);
    }
  }

  @Test
  void anotherHostsDirectoryIsLeftOnADisk() throws Exception {
    assumeFalse(isTmpfs(jobs), "the temporary folder is a tmpfs");
    assertThat(sweptFromAnotherHost(jobs)).exists();
  }

  @Test
  void anotherContainersDirectoryIsRemovedFromATmpfs() throws Exception {
    Path memory = Path.of("/dev/shm");
    assumeTrue(Files.isWritable(memory) && isTmpfs(memory), "/dev/shm is not a tmpfs");
    Path parent = Files.createTempDirectory(memory, "sweep");
    try {
      assertThat(sweptFromAnotherHost(parent)).doesNotExist();
    } finally {
      JobDirectory.remove(parent);
    }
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

  private static Path sweptFromAnotherHost(Path parent) throws IOException {
    Path directory = old(parent, "tutti-job-0badf00d-1-a-1", LOCK);
    assertThat(StaleJobs.sweep(parent, Files.getOwner(parent))).isTrue();
    return directory;
  }

  private static boolean isTmpfs(Path folder) throws IOException {
    return Files.getFileStore(folder).type().equals("tmpfs");
  }

  private static Path old(Path parent, String name, String... files) throws IOException {
    Path directory = Files.createDirectory(parent.resolve(name));
    for (String file : files) {
      Files.createFile(directory.resolve(file));
    }
    return Files.setLastModifiedTime(directory, FileTime.fromMillis(0));
  }
}
