package dev.tutti.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What {@code scripts/soak-failures} runs. It holds each ending to 2 s, so keep the machine idle.
 */
@Tag("slow")
@Timeout(600)
@Trials.OnLinux
class SoakTest extends Trials {
  private static final Duration BOUND = Duration.ofSeconds(2);
  private static final List<String> MOMENTS = List.of("start", "messages", "collectives");

  // Ten, so that they meet each of the three moments.
  private static final List<String> KILLED_ON =
      List.of(
          "shm", "chronicle", "shm", "mpi", "shm", "chronicle", "shm", "shm", "chronicle", "shm");

  static IntStream kills() {
    int first = Integer.getInteger("firstKill", 0);
    return IntStream.range(first, first + Integer.getInteger("kills", 200));
  }

  @ParameterizedTest
  @MethodSource("kills")
  void aKilledRank(int number) throws Exception {
    Random random = new Random();
    String transport = KILLED_ON.get(number % KILLED_ON.size());
    String moment = MOMENTS.get(number % MOMENTS.size());
    int ranks = random.nextInt(2, transport.equals("shm") ? 5 : 4);
    Duration took = kill(transport, ranks, moment, random);
    record("kill " + transport + " " + (wasStarting ? "starting" : "running"), took);
  }

  @ParameterizedTest
  @CsvSource({
    "shm, throw, 1, rank 1 failed: java.io.IOException: no luck",
    "chronicle, throw, 1, rank 1 failed: java.io.IOException: no luck",
    "mpi, throw, 1, rank 1 failed: java.io.IOException: no luck",
    "shm, exit, 1, rank 1 exited with status 0 before",
    "chronicle, exit, 1, rank 1 exited with status 0 before",
    "mpi, exit, 1, rank 1 called System.exit at Mishap.java",
    "shm, hoard, 1, rank 1 failed: java.lang.OutOfMemoryError",
    "chronicle, hoard, 1, rank 1 failed: java.lang.OutOfMemoryError",
    "mpi, hoard, 1, rank 1 failed: java.lang.OutOfMemoryError",
    "shm, abort137, 137, rank 1 aborted with status 137",
    "mpi, abort137, 137, rank 1 aborted with status 137",
  })
  void aFailedRank(String transport, String mishap, int status, String cause) throws Exception {
    record(mishap + " " + transport, fail(transport, mishap, status, cause));
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "mpi"})
  void aSignalledLauncher(String transport) throws Exception {
    record("Ctrl-C " + transport, signal(transport, "INT", 130));
    record("SIGTERM " + transport, signal(transport, "TERM", 143));
    record("SIGKILL " + transport, signal(transport, "KILL", 137));
  }

  @Test
  void theNextRunClearsChroniclesFiles() throws Exception {
    killAllAndRunAgain("chronicle");
  }

  /** Rank 2 is stopped while rank 1 computes, and rank 0 waits for both. */
  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "mpi"})
  void aSlowRankIsNotDead(String transport) throws Exception {
    try (RealJob job = traffic(transport, 3, "-Dmishap=compute", "-Dround=4", "-Drounds=12")) {
      long stopped = job.rank(2).pid();
      job.awaitReady();
      RealJob.await("the computation", () -> job.out().contains(Mishap.STRUCK));
      RealJob.signal("STOP", stopped);
      Thread.sleep(Mishap.LONG_WHILE);
      RealJob.signal("CONT", stopped);
      job.assertSucceeds();
      assertThat(job.out()).contains("done");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle"})
  void tenGigabytesPassThroughDockersSharedMemory(String transport) throws Exception {
    long rounds = (10L << 30) / (8L * Traffic.DEFAULT_LENGTH * Long.BYTES);
    List<String> options = options(transport, 8, "-Dcalls=messages", "-Drounds=" + rounds);
    try (RealJob job = inSmallSpace(Mishap.SMALL_BYTES, options)) {
      job.assertSucceeds();
      assertThat(job.out()).hasLineCount(2).contains("done");
    }
  }

  @ParameterizedTest
  @CsvSource({"shm, 0", "chronicle, 0", "chronicle, 2", "chronicle, 11"})
  void spaceRunsOut(String transport, int round) throws Exception {
    runOutOfSpace(transport, round);
  }

  /** Each of the three floods is over ten times the heap. */
  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "mpi"})
  void aFloodFitsASmallHeap(String transport) throws Exception {
    flood(transport, "-J-Xmx32m", "-Dmessages=100000", "-Ddawdle=500");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "mpi"})
  void sixtyFourRanksRun(String transport) throws Exception {
    try (RealJob job = traffic(transport, 64, "-Drounds=3", "-Dlength=64", "-J-Xmx64m")) {
      assertThat(job.status()).as(job.err()).isZero();
      // On a few cores, so many JVMs can take long enough to start for that notice.
      assertThat(job.err().lines()).allMatch(line -> line.contains("has waited 10 s in MPI_Init"));
      assertThat(job.out()).contains("done");
    }
  }

  /** They all start in one folder, each with its own data, and one of them is killed. */
  @Test
  void concurrentJobsNeverMeet() throws Exception {
    List<RealJob> all = new ArrayList<>();
    try {
      for (String transport : List.of("shm", "chronicle", "mpi", "shm", "chronicle", "mpi")) {
        all.add(traffic(transport, 2, "-Dsalt=" + all.size(), "-Dlength=8192"));
      }
      for (RealJob job : all) {
        job.awaitReady();
      }
      assertThat(jobs.toFile().list()).hasSize(all.size());
      all.getFirst().rank(0).destroyForcibly();
      assertThat(all.getFirst().status()).isEqualTo(1);
      for (RealJob job : all.subList(1, all.size())) {
        RealJob.signal("TERM", job.pid());
        assertThat(job.status()).as(job.err()).isEqualTo(143);
        assertThat(job.out()).hasLineCount(1);
      }
      assertThat(jobs).isEmptyDirectory();
    } finally {
      all.forEach(RealJob::close);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "mpi"})
  void anotherUserCannotReadAJobsFiles(String transport) throws Exception {
    assumeTrue("root".equals(System.getProperty("user.name")), "only root can act as another user");
    try (RealJob job = traffic(transport, 2)) {
      job.awaitReady();
      Path directory = jobs.toFile().listFiles()[0].toPath();
      assertThat(nobodyCan("-r", Files.writeString(jobs.resolve("public"), ""))).isTrue();
      assertThat(nobodyCan("-r", directory.resolve("launcher.failure"))).isFalse();
      assertThat(nobodyCan("-r", directory) || nobodyCan("-x", directory)).isFalse();
      RealJob.signal("TERM", job.pid());
      assertThat(job.status()).isEqualTo(143);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "shm", "chronicle", "mpi"})
  void aSourceFileRunsFromAnOddPath(String transport) throws Exception {
    Path source = Files.copy(Path.of("../examples/Hello.java"), folder.resolve("Hello.java"));
    try (RealJob job = start(options(transport, 2), source.toString())) {
      job.assertSucceeds();
      assertThat(job.out()).isEqualTo("0 sent 1\n");
    }
  }

  private static boolean nobodyCan(String test, Path file) throws Exception {
    return new ProcessBuilder("runuser", "-u", "nobody", "--", "test", test, file.toString())
            .start()
            .waitFor()
        == 0;
  }

  private static void record(String ending, Duration took) {
    System.out.println(ending + ": ended in " + took.toMillis() + " ms");
    assertThat(took).as(ending).isLessThan(BOUND);
  }
}
