package dev.tutti.launcher.files;

import static dev.tutti.launcher.TestJob.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.Command;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.Launcher;
import dev.tutti.launcher.LauncherWatch;
import dev.tutti.launcher.TestJob;
import dev.tutti.launcher.TransportLauncher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanUpTest {
  @TempDir Path jobs;

  @Test
  void aDirectoryGoesWhereAnOpenFileIsOnlyRenamedAsOnNfs() throws Exception {
    JobDirectory directory = JobDirectory.createIn(jobs);
    Files.createFile(directory.path().resolve("data"));
    directory.close(file -> {
      if (file.equals(JobDirectory.lockFile(directory.path())) && isHeld(directory.path())) {
        Files.move(file, file.resolveSibling(".nfs1"));
      } else if (!file.endsWith(".nfs1")) {
        Files.deleteIfExists(file);
      }
    });
    assertThat(jobs).isEmptyDirectory();
  }

  @Test
  void aSweepOnceTheLockIsFreeIsHarmless() throws Exception {
    JobDirectory directory = JobDirectory.createIn(jobs);
    directory.close(file -> {
      JobDirectory.remove(directory.path());
      Files.deleteIfExists(file);
    });
    assertThat(jobs).isEmptyDirectory();
  }

  @Test
  void aFailedCleanUpIsAWarningAfterTheOutcome() throws Exception {
    Path parent = Files.createDirectory(jobs.resolve("parent"));
    Launch launch =
        new Launch() {
          @Override
          public List<Command> commands(Job job) {
            return List.of(Command.ofRank(0, List.of("sh", "-c", "exit 3")));
          }

          // A loop of links stops even root.
          @Override
          public void close() throws IOException {
            Files.move(parent, jobs.resolve("moved"));
            Files.createSymbolicLink(parent, parent);
            throw new IOException("stuck");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = run(parent, launch, err);
    Files.delete(parent);

    assertThat(status).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .hasLineCount(3)
        .startsWith(
            """
            rank 0 exited with status 3
            tutti: warning: cannot clean up after transport test: java.io.IOException: stuck
            tutti: warning: cannot remove the job directory %s\
            """
                .formatted(parent));
  }

  @Test
  void aRankSaysThatItsLockFileHasVanished() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 1, "wait"))) {
      TestJob.await(() -> job.pids().size() == 2);
      Path lock = JobDirectory.lockFile(jobs.toFile().listFiles()[0].toPath());
      Files.delete(lock);
      assertThat(job.status()).isEqualTo(1);
      assertThat(job.err())
          .contains("halts, because its launcher's lock file " + lock + " was removed\n");
      job.assertNothingLeft(jobs, 2);
    }
  }

  @Test
  void aRankRemovesWhatItMadeAfterItsJobWasClearedAway() throws Exception {
    Path directory = jobs.resolve("job");
    Files.createDirectories(directory.resolve("queue-0-1"));
    Process rank = java(Straggler.class, directory).start();
    try {
      assertThat(rank.waitFor()).isEqualTo(1);
      assertThat(jobs).isEmptyDirectory();
    } finally {
      rank.destroyForcibly();
    }
  }

  static final class Straggler {
    private Straggler() {}

    public static void main(String[] args) throws InterruptedException {
      LauncherWatch.start(Path.of(args[0]));
      Thread.sleep(200_000);
    }
  }

  private static ProcessBuilder java(Class<?> main, Path folder) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:-UsePerfData",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName(),
        folder.toString());
  }

  @Test
  void aProcessThatCannotWatchTheLauncherEndsWhenThatIsKilled() throws Exception {
    Process launcher = java(CleanUpTest.class, jobs).start();
    List<ProcessHandle> started = List.of();
    try {
      // Output is passed on only once the guard stands.
      assertThat(launcher.inputReader().readLine()).isEqualTo("started");
      started = launcher.children().toList();
      assertThat(started).hasSize(2);
      launcher.destroyForcibly();
      for (ProcessHandle process : started) {
        TestJob.await(() -> TestJob.isGone(process.pid()));
      }
    } finally {
      launcher.destroyForcibly();
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The launcher that is killed. */
  static void main(String[] args) {
    Launch launch =
        new Launch() {
          @Override
          public List<Command> commands(Job job) {
            List<String> line = List.of("sh", "-c", "echo started >&2; exec sleep 200");
            return List.of(Command.ofAllRanks(line, Duration.ZERO));
          }

          @Override
          public boolean watchesLauncher() {
            return false;
          }
        };
    run(Path.of(args[0]), launch, System.out);
  }

  private static int run(Path parent, Launch launch, OutputStream err) {
    TransportLauncher transport =
        new TransportLauncher() {
          @Override
          public String name() {
            return "test";
          }

          @Override
          public Launch prepare(Job job) {
            return launch;
          }
        };
    return new Launcher(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err)
        .run(spec(parent, 1), transport);
  }

  private static boolean isHeld(Path directory) throws IOException {
    try {
      return !JobDirectory.isUnlocked(directory);
    } catch (OverlappingFileLockException byThisProcess) {
      return true;
    }
  }
}
