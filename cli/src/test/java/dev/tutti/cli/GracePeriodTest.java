package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The grace period is an hour, so a job that waits it out fails by the test's timeout. */
@Tag("extended")
class GracePeriodTest extends TransportJobs {
  // A build that a script starts in the background ignores SIGINT, and so would its children.
  private static final String AS_AT_A_TERMINAL = "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV";

  /** Long enough for a launcher that kills the ranks too soon to do so. */
  private static final long SAVING_MILLIS = 400;

  private final List<ProcessHandle> processes = new ArrayList<>();

  @AfterEach
  void killWhatIsLeft() {
    processes.forEach(ProcessHandle::destroyForcibly);
  }

  @ParameterizedTest
  @CsvSource({"sim, TERM", "shm, INT", "openmpi, INT", "script, TERM", "srun, TERM"})
  void everyRanksHookRunsToItsEnd(String transport, String signal) throws Exception {
    try (CommandProcess tutti = startSaving(run(transport, "--grace", "1h", "Saver"), signal)) {
      Files.createFile(scratch.resolve("finish"));
      awaitEnd(tutti, signal);
      assertThat(tutti.out().lines()).contains("saved 0", "saved 1");
      assertThat(tutti.err()).doesNotContain("rank", "grace");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = "mpich")
  void aSecondSignalEndsTheJob(String transport) throws Exception {
    try (CommandProcess tutti = startSaving(run(transport, "--grace", "1h", "Saver"), "TERM")) {
      send(tutti, "TERM");
      awaitEnd(tutti, "TERM");
      assertThat(tutti.out()).doesNotContain("saved 1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "shm"})
  void aFailureEndsTheJobAndIsReported(String transport) throws Exception {
    try (CommandProcess tutti = startSaving(run(transport, "--grace", "1h", "Saver"), "TERM")) {
      Files.createFile(scratch.resolve("fail"));
      awaitEnd(tutti, "TERM");
      assertThat(tutti.err()).containsPattern("rank \\d failed: java.lang.Exception: no luck");
    }
  }

  @Test
  void aHookThatTakesTooLongIsKilled() throws Exception {
    ProcessBuilder run = run("shm", "--grace", "200ms", "Saver");
    try (CommandProcess tutti = start(run)) {
      send(tutti, "TERM");
      awaitEnd(tutti, "TERM");
      assertThat(tutti.err()).contains("killed after its grace period of 0.2 s; --grace");
    }
  }

  @Test
  void aRankThatWaitsToFinaliseMpiDoesNotHoldTheJobUp() throws Exception {
    try (CommandProcess tutti = start(run("openmpi", "--grace", "1h", "Saver", "early"))) {
      tutti.await("saved 0");
      Files.createFile(scratch.resolve("finish"));
      send(tutti, "TERM");
      awaitEnd(tutti, "TERM");
      assertThat(tutti.out()).contains("saved 1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "shm", "chronicle", "openmpi", "mpich", "srun", "srun-mpich"})
  @Tag("slow")
  void allEndingsAreAlikeOnEveryTransport(String transport) throws Exception {
    for (String signal : List.of("TERM", "INT")) {
      everyRanksHookRunsToItsEnd(transport, signal);
      Files.delete(scratch.resolve("finish"));
    }
    aSecondSignalEndsTheJob(transport);
    aFailureEndsTheJobAndIsReported(transport);
  }

  @Test
  @Tag("slow")
  void aRankOnAHostWithoutTheJobDirectorySavesToo() throws Exception {
    String twoHosts = Path.of("../scripts/two-hosts").toAbsolutePath().toString();
    assumeTrue(
        new ProcessBuilder(twoHosts, "true").start().waitFor() == 0,
        "MPI: cannot make two hosts, which needs root and iproute2");
    ProcessBuilder run =
        run(
            "openmpi",
            "--grace",
            "3s",
            "--hosts",
            "10.77.0.1,10.77.0.2",
            "-Dtutti.dir=/dev/shm",
            "Saver");
    String signalWhenReady =
        "\"$@\" >log & until grep -qs ready log; do sleep 0.05; done; kill $!; sleep 1; touch finish; wait; cat log";
    run.command().addAll(0, List.of(twoHosts, "sh", "-c", signalWhenReady, "sh"));
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines()).as(tutti.err()).contains("saved 0", "saved 1");
    }
  }

  private CommandProcess start(ProcessBuilder run) throws Exception {
    run.command().addAll(0, List.of("perl", "-e", AS_AT_A_TERMINAL));
    CommandProcess tutti = new CommandProcess(run, scratch);
    processes.add(tutti.process.toHandle());
    try {
      tutti.await("ready");
    } finally {
      tutti.process.descendants().forEach(processes::add);
    }
    return tutti;
  }

  private CommandProcess startSaving(ProcessBuilder run, String signal) throws Exception {
    CommandProcess tutti = start(run);
    send(tutti, signal);
    tutti.await("saving 1");
    tutti.await("saved 0");
    Thread.sleep(SAVING_MILLIS);
    tutti.process.descendants().forEach(processes::add);
    return tutti;
  }

  /** Ctrl-C reaches the whole process group. */
  private static void send(CommandProcess tutti, String signal) throws Exception {
    String target = (signal.equals("INT") ? "-" : "") + tutti.process.pid();
    ProcessBuilder kill = new ProcessBuilder("perl", "-e", "kill @ARGV or die", signal, target);
    assertThat(kill.start().waitFor()).isZero();
  }

  private void awaitEnd(CommandProcess tutti, String signal) throws Exception {
    assertThat(tutti.status()).as(tutti.err()).isEqualTo(signal.equals("INT") ? 130 : 143);
    assertThat(jobs).isEmptyDirectory();
    // A zombie counts as alive until somebody collects it, but it has no command.
    while (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
      Thread.sleep(10);
    }
  }
}
