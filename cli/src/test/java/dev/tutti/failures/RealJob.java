package dev.tutti.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.cli.Main;
import dev.tutti.mpi.MpiInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * {@code tutti run} in a process group of its own, as at a terminal. Closing kills what is left.
 */
final class RealJob implements AutoCloseable {
  // A build that a script starts in the background ignores SIGINT, and so would its children.
  private static final String AS_AT_A_TERMINAL = "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV";
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final String mark = "-Dmark=" + UUID.randomUUID();

  // Ctrl-C on the tests does not reach the job's group, and some jobs never end.
  private final Thread atExit = new Thread(this::kill);
  private final Process launcher;
  private final Path out;
  private final Path err;

  /**
   * Runs {@code tutti run OPTIONS PROGRAM ARGUMENTS} in a folder, as the last words of {@code
   * wrapper}.
   */
  RealJob(Path folder, List<String> wrapper, List<String> options, String... program)
      throws IOException {
    assumeTrue(
        !options.contains("mpi") || MpiInstallation.inspect(Optional.empty()).isUsable(),
        "MPI: it is not installed");
    List<String> line = new ArrayList<>(List.of("perl", "-e", AS_AT_A_TERMINAL));
    line.addAll(wrapper);
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of(mark, QUICK_START, "-XX:-UsePerfData", "-XX:+UseSerialGC"));
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    line.addAll(List.of("run", mark, "-J" + QUICK_START));
    line.addAll(options);
    line.addAll(List.of(program));
    out = Files.createTempFile(folder, "out", ".txt");
    err = Files.createTempFile(folder, "err", ".txt");
    launcher =
        new ProcessBuilder(line)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  long pid() {
    return launcher.pid();
  }

  boolean isRunning() {
    return launcher.isAlive();
  }

  int status() throws InterruptedException {
    return launcher.waitFor();
  }

  boolean isReady() throws IOException {
    return out().contains(Traffic.READY);
  }

  void awaitReady() throws Exception {
    await("the first round", () -> isReady() || !launcher.isAlive());
    assertThat(isReady()).as(err()).isTrue();
  }

  /** Waits until the rank's JVM has a process. */
  ProcessHandle rank(int rank) throws Exception {
    List<ProcessHandle> found = new ArrayList<>();
    await(
        "rank " + rank,
        () ->
            found.addAll(launcher.descendants().filter(p -> isRank(p, rank)).toList())
                || !launcher.isAlive());
    assertThat(found).as(err()).isNotEmpty();
    return found.getFirst();
  }

  /** All that live, also orphans. A zombie has no command line. */
  List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses()
        .filter(process -> wordsOf(process, "cmdline").contains(mark))
        .toList();
  }

  void assertSucceeds() throws Exception {
    assertThat(status()).as(err()).isZero();
    assertThat(err()).isEmpty();
  }

  /** A negative id is a process group. */
  static void signal(String name, long id) throws Exception {
    Process kill = new ProcessBuilder("perl", "-e", "kill @ARGV or die", name, "" + id).start();
    assertThat(kill.waitFor()).isZero();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("the wait for " + what)
          .isLessThan(PATIENCE);
      Thread.sleep(10);
    }
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(atExit);
  }

  private void kill() {
    launcher.destroyForcibly();
    processes().forEach(ProcessHandle::destroyForcibly);
  }

  private static boolean isRank(ProcessHandle process, int rank) {
    List<String> line = wordsOf(process, "cmdline");
    if (line.isEmpty() || !line.getFirst().endsWith("/java")) {
      return false;
    }
    return line.contains("-Dtutti.job.rank=" + rank)
        || Stream.of("OMPI_COMM_WORLD_RANK=" + rank, "PMI_RANK=" + rank)
            .anyMatch(wordsOf(process, "environ")::contains);
  }

  private static List<String> wordsOf(ProcessHandle process, String file) {
    try {
      return Arrays.asList(
          Files.readString(Path.of("/proc", "" + process.pid(), file)).split("\0"));
    } catch (IOException gone) {
      return List.of();
    }
  }
}
