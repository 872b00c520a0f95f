package dev.tutti.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * The ways to end a job, for the quick tests and the soak. Each checks the report and that nothing
 * is left, and returns how long the end took. All paths have a space and letters beyond ASCII.
 */
abstract class Trials {
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs /proc and /dev/shm")
  @interface OnLinux {}

  static final class InSharedMemory implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context)
        throws IOException {
      return Files.createTempDirectory(Path.of("/dev/shm"), "tutti-test-");
    }
  }

  Path folder;
  Path jobs;

  /** Whether the last {@link #kill} came before the first round was over. */
  boolean wasStarting;

  @BeforeEach
  void makeFolders(@TempDir(factory = InSharedMemory.class) Path top) throws IOException {
    boolean hasUnicode = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    folder = Files.createDirectory(top.resolve(hasUnicode ? "für 中 you" : "for you"));
    jobs = Files.createDirectory(folder.resolve("the jobs"));
    for (Path open : List.of(top, folder, jobs)) {
      Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  /** The transport may be followed by options, as in {@code mpi --mpirun mpiexec.mpich}. */
  static List<String> options(String transport, int ranks, String... more) {
    List<String> options = new ArrayList<>(List.of("-n", "" + ranks, "-t"));
    options.addAll(List.of(transport.split(" ")));
    options.addAll(List.of(more));
    return options;
  }

  RealJob start(List<String> options, String... program) throws IOException {
    List<String> all = new ArrayList<>(options);
    all.add("-Dtutti.dir=" + jobs);
    return new RealJob(folder, List.of(), all, program);
  }

  RealJob traffic(String transport, int ranks, String... more) throws IOException {
    return start(options(transport, ranks, more), Traffic.class.getName());
  }

  /** The moment is {@code start}, {@code messages} or {@code collectives}. */
  Duration kill(String transport, int ranks, String moment, Random random) throws Exception {
    int victim = random.nextInt(ranks);
    // Ranks that believe in many cores also copy into each other's memory.
    String cores = "-Dtutti.shm.cores=" + (random.nextBoolean() ? 1 : ranks);
    try (RealJob job = traffic(transport, ranks, "-Dcalls=" + moment, cores)) {
      ProcessHandle process = job.rank(victim);
      if (moment.equals("start")) {
        Thread.sleep(random.nextInt(transport.equals("shm") ? 300 : 900));
      } else {
        job.awaitReady();
        Thread.sleep(random.nextInt(150));
      }
      List<Path> mapped = sharedFilesOf(process);
      wasStarting = !job.isReady();
      long start = System.currentTimeMillis();
      assertThat(process.destroyForcibly()).isTrue();

      Duration took = awaitEnd(job, start);
      if (transport.startsWith("mpi")) {
        assertThat(job.status()).isNotZero();
        assertThat(job.err() + job.out())
            .containsPattern("rank " + victim + " .* signal 9|PID " + process.pid());
      } else {
        assertThat(job.err()).isEqualTo("rank " + victim + " was killed by signal 9 (SIGKILL)\n");
        assertThat(job.status()).isEqualTo(1);
      }
      assertThat(mapped).noneMatch(Files::exists);
      return took;
    }
  }

  /** Rank 1 suffers a {@link Mishap}. */
  Duration fail(String transport, String mishap, int status, String cause) throws Exception {
    try (RealJob job = traffic(transport, 2, "-Dmishap=" + mishap, "-Dround=3", "-J-Xmx32m")) {
      assertThat(job.status()).as(job.err()).isEqualTo(status);
      assertThat(job.err()).startsWith(cause).doesNotContain("killed", "rank 0 failed");
      String struck = job.out().split(Mishap.STRUCK, 2)[1].lines().findFirst().orElseThrow();
      return awaitEnd(job, Long.parseLong(struck));
    }
  }

  /** Ctrl-C reaches the whole group; other signals go to the launcher alone. */
  Duration signal(String transport, String name, int status) throws Exception {
    try (RealJob job = traffic(transport, 2)) {
      job.awaitReady();
      List<Path> mapped = sharedFilesOf(job.rank(0));
      long start = System.currentTimeMillis();
      RealJob.signal(name, name.equals("INT") ? -job.pid() : job.pid());

      Duration took = awaitEnd(job, start);
      assertThat(job.status()).isEqualTo(status);
      assertThat(job.err()).doesNotContain("rank");
      assertThat(mapped).noneMatch(Files::exists);
      return took;
    }
  }

  void killAllAndRunAgain(String transport) throws Exception {
    try (RealJob job = traffic(transport, 2)) {
      job.awaitReady();
      RealJob.signal("KILL", -job.pid());
      RealJob.await("the end", () -> job.processes().isEmpty());
      assertThat(jobs).isNotEmptyDirectory();
    }
    try (RealJob next = traffic("shm", 1, "-Drounds=0")) {
      next.assertSucceeds();
      assertThat(jobs).isEmptyDirectory();
    }
  }

  /** Runs {@link Traffic} where /dev/shm is a tmpfs of that size, and lists what it leaves. */
  RealJob inSmallSpace(long bytes, List<String> options) throws Exception {
    String mount = "mount -t tmpfs -o size=" + bytes + " tmpfs /dev/shm";
    List<String> unshare = List.of("unshare", "--map-root-user", "--mount", "sh", "-c");
    List<String> trial = Stream.concat(unshare.stream(), Stream.of(mount)).toList();
    assumeTrue(new ProcessBuilder(trial).start().waitFor() == 0, "it may not mount a tmpfs");
    String script = "cd / && " + mount + " && \"$@\"; status=$?; ls -A /dev/shm; exit $status";
    List<String> wrapper = Stream.concat(unshare.stream(), Stream.of(script, "sh")).toList();
    return new RealJob(folder, wrapper, options, Traffic.class.getName());
  }

  void runOutOfSpace(String transport, int round) throws Exception {
    List<String> options = options(transport, 2, "-Dmishap=fill", "-Dround=" + round);
    try (RealJob job = inSmallSpace(Mishap.SMALL_BYTES, options)) {
      assertThat(job.status()).as(job.err()).isEqualTo(1);
      assertThat(job.err().lines().findFirst().orElseThrow())
          .matches("rank \\d failed: .*cannot reserve .* for /dev/shm/.*--shm-size.*tutti.dir.*");
      assertThat(job.out()).doesNotContain(Traffic.WRONG, "tutti-job");
    }
  }

  void flood(String transport, String... more) throws Exception {
    try (RealJob job = start(options(transport, 2, more), Flood.class.getName())) {
      job.assertSucceeds();
      // The default credit, and the one message that waits for more.
      assertThat(job.out().lines().map(Long::valueOf))
          .hasSize(3)
          .allMatch(bytesAhead -> bytesAhead <= (512 + 4) * 1024);
    }
  }

  private Duration awaitEnd(RealJob job, long startMillis) throws Exception {
    var _ = job.status();
    RealJob.await("the last process", () -> job.processes().isEmpty());
    Duration took = Duration.ofMillis(System.currentTimeMillis() - startMillis);
    assertThat(jobs).isEmptyDirectory();
    assertThat(job.out()).doesNotContain(Traffic.WRONG);
    return took;
  }

  /** MPI's are among them. */
  private static List<Path> sharedFilesOf(ProcessHandle process) throws IOException {
    return Files.readAllLines(Path.of("/proc", "" + process.pid(), "maps")).stream()
        .filter(line -> line.contains(" /dev/shm/"))
        .map(line -> Path.of(line.substring(line.indexOf("/dev/shm/"))))
        .toList();
  }
}
