package dev.tutti.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.examples.Heat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A job that is killed, stopped and starved of disk ends with the bits of one that was not. */
@Trials.OnLinux
class CheckpointSoakTest extends Trials {
  private static final List<String> TRANSPORTS = List.of("shm", "mpi", "shm", "chronicle");
  // It saves so often that it spends much of its time on that.
  private static final String HEAT = Heat.class.getName() + " --size 301 --every 7 ";
  private static final String ENDLESS = "--steps 2000000000 --checkpoint ";
  private static final int KILLS_OF_A_JOB = 5;

  private final Random random = new Random();
  private int killsInASave;

  @Test
  @Tag("extended")
  void afterAFewKills() throws Exception {
    survive(2, List.of("sim", "shm", "mpi"));
  }

  /** What {@code scripts/soak-checkpoints} runs. */
  @Test
  @Tag("slow")
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void afterManyKills() throws Exception {
    int kills = Integer.getInteger("kills", 100);
    int steps =
        survive(kills, List.of("sim", "shm", "chronicle", "mpi", "mpi --mpirun mpiexec.mpich"));
    System.out.printf(
        "%d kills, %d of them in a save: the same bits after %d steps%n",
        kills, killsInASave, steps);
  }

  private int survive(int kills, List<String> stoppedOn) throws Exception {
    for (int job = 0; job * KILLS_OF_A_JOB < kills; job++) {
      killRepeatedly(
          TRANSPORTS.get(job % TRANSPORTS.size()),
          Math.min(KILLS_OF_A_JOB, kills - job * KILLS_OF_A_JOB));
    }
    fillTheDisk();
    int done = 0;
    for (String transport : stoppedOn) {
      done = stop(transport);
    }
    String steps = " --steps " + (done + 10);
    try (RealJob resumed = heat("--checkpoint saved" + steps, options("shm", 3));
        RealJob undisturbed =
            heat("--checkpoint plain --every 1000000" + steps, options("sim", 1))) {
      resumed.assertSucceeds();
      undisturbed.assertSucceeds();
      assertThat(resumed.out()).contains("resumed: after step " + done);
    }
    assertThat(names("saved")).hasSize(2);
    assertThat(newest("saved").resolve("plate.npy"))
        .hasSameBinaryContentAs(newest("plain").resolve("plate.npy"));
    return done + 10;
  }

  /** The last kill finds no restart left. */
  private void killRepeatedly(String transport, int kills) throws Exception {
    int ranks = random.nextInt(1, 5);
    try (RealJob job = heat(transport, ranks, "--restarts", "" + (kills - 1))) {
      for (int kill = 0; kill < kills; kill++) {
        long restarts = kill;
        RealJob.await(
            "the restart",
            () ->
                job.err().lines().filter(line -> line.contains("starting the job again")).count()
                    == restarts);
        ProcessHandle victim = job.rank(random.nextInt(ranks));
        if (kill == 0 || random.nextInt(8) > 0) {
          awaitASave(job);
        }
        Thread.sleep(random.nextInt(100));
        assertThat(victim.destroyForcibly()).as(job.err()).isTrue();
        RealJob.await("the death", () -> victim.info().command().isEmpty());
        killsInASave += names("saved").stream().anyMatch(name -> name.contains("partial")) ? 1 : 0;
      }
      assertThat(job.status()).isNotZero();
      assertThat(job.err()).doesNotContain("damaged", "restart " + kills);
      RealJob.await("the last process", () -> job.processes().isEmpty());
    }
  }

  /** The checkpoints go onto a file system with room for half of another, and back. */
  private void fillTheDisk() throws Exception {
    Files.createDirectory(folder.resolve("small"));
    String script =
        """
        mount -t tmpfs -o size=8m tmpfs small && rm -rf saved/*partial* && mv saved/* small || exit 77
        cat /dev/zero >small/filler 2>/dev/null; truncate -s -350k small/filler
        "$@"; status=$?; rm small/filler; mv small/* saved; exit $status
        """;
    List<String> wrapper =
        List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh");
    assumeTrue(
        new ProcessBuilder("unshare", "--map-root-user", "--mount", "true").start().waitFor() == 0,
        "it may not mount a tmpfs");
    Path before = newest("saved");
    List<String> options = options("shm", 2, "--restarts", "1");
    try (RealJob job =
        new RealJob(folder, wrapper, options, (HEAT + ENDLESS + "small").split(" "))) {
      assertThat(job.status()).as(job.err()).isEqualTo(1);
      assertThat(job.err())
          .containsPattern("Checkpoints.save on rank .: small/.*plate.npy: No space left")
          .contains("restart 1 of 1");
    }
    assertThat(newest("saved")).isEqualTo(before);
    assertThat(names("saved")).noneMatch(name -> name.contains("partial"));
  }

  /** Returns the number of steps that it has saved. */
  private int stop(String transport) throws Exception {
    try (RealJob job = heat(transport, 2, "--restarts", "3", "--grace", "1h")) {
      awaitASave(job);
      RealJob.signal("TERM", job.pid());
      assertThat(job.status()).as(job.err()).isEqualTo(143);
      assertThat(job.err()).doesNotContain("again", "rank");
      Matcher stopped = Pattern.compile("stopped: after step (\\d+)").matcher(job.out());
      assertThat(stopped.find()).as(job.out()).isTrue();
      return Integer.parseInt(stopped.group(1));
    }
  }

  private RealJob heat(String transport, int ranks, String... more) throws IOException {
    return heat(ENDLESS + "saved", options(transport, ranks, more));
  }

  private RealJob heat(String arguments, List<String> options) throws IOException {
    return start(options, (HEAT + arguments).split(" "));
  }

  private void awaitASave(RealJob job) throws Exception {
    Path before = newest("saved");
    RealJob.await("a checkpoint", () -> !newest("saved").equals(before) || !job.isRunning());
    assertThat(newest("saved")).as(job.err()).isNotEqualTo(before);
  }

  private Path newest(String checkpoints) throws IOException {
    String name =
        names(checkpoints).stream()
            .filter(each -> !each.contains("partial"))
            .max(String::compareTo)
            .orElse("");
    return folder.resolve(checkpoints).resolve(name);
  }

  private List<String> names(String checkpoints) throws IOException {
    try (Stream<Path> entries = Files.list(Files.createDirectories(folder.resolve(checkpoints)))) {
      return entries.map(entry -> entry.getFileName().toString()).toList();
    }
  }
}
