package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.TransportInfo;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryWriter;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.engine.call.CallType;
import dev.tutti.examples.Example;
import dev.tutti.replay.Mishaps;
import dev.tutti.testing.conformance.Worker;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recording, replay and drawing as users run them, on real processes. */
@Tag("extended")
class JournalJobsTest {
  private static final String VERSION_1 = "src/test/resources/journals/v1";

  private record Result(int status, String out, String err) {}

  @TempDir Path jobs;
  @TempDir Path scratch;
  private Path journal;

  @BeforeEach
  void nameTheJournal() {
    journal = scratch.resolve("runs/ä journal");
  }

  @AfterEach
  void noFileIsLeft() {
    assertThat(jobs).isEmptyDirectory();
  }

  /** Even the times that the examples print are the same. */
  @Test
  void theExamplesPrintInReplayWhatTheyPrintedOnChronicle() throws Exception {
    Result run = tutti("run -n 3 -t chronicle --label --journal DIR MISHAPS examples");
    assertThat(run.status).as(run.err).isZero();
    assertThat(Files.getPosixFilePermissions(journal))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    for (int rank = 0; rank < 3; rank++) {
      String label = "[" + rank + "] ";
      Result replay = tutti("replay DIR --rank " + rank + " MISHAPS examples");
      assertThat(replay.status).as(replay.err).isZero();
      assertThat(replay.err).matches("replay: all \\d+ calls of rank . matched the journal\\R");
      assertThat(replay.out.lines().map(label::concat))
          .hasSizeGreaterThan(20)
          .containsExactlyElementsOf(run.out.lines().filter(s -> s.startsWith(label)).toList());
    }
    assertThat(page()).contains("halo exchange", "Heat.java:", "\"failure\":null");
  }

  @Test
  void aKilledRankReplaysToItsLastCall() throws Exception {
    Result run = tutti("run -n 2 --journal DIR MISHAPS killed");
    assertThat(run.err).contains("rank 1 was killed by signal 9");
    Result replay = tutti("replay --rank 1 DIR -Dsurvive=true MISHAPS killed");
    assertThat(replay.out).isEqualTo(run.out).isEqualTo("sum 0\nsum 2\nsum 4\n");
    assertThat(replay.status).isEqualTo(1);
    assertThat(replay.err)
        .startsWith(
            "replay: the record of rank 1 ends before call 5, allreduce(int[1], int[1], SUM)")
        .contains("the job ended with status 1");
    assertThat(page()).contains("the record of rank 0 ends in allreduce");
  }

  @Tag("slow")
  @Test
  void anExceptionIsThrownAgain() throws Exception {
    assertThat(tutti("run -n 2 --journal DIR MISHAPS throws").status).isEqualTo(1);
    Result replay = tutti("replay DIR --rank 1 MISHAPS throws");
    assertThat(replay.status).isEqualTo(1);
    assertThat(replay.err)
        .startsWith("rank 1 failed: java.io.IOException: round 2")
        .contains("threw after call 4; the record has a failure here too: rank 1 failed: java.io");
  }

  @Tag("slow")
  @Test
  void aSourceFileThatDiffersIsStopped() throws Exception {
    Result replay = tutti("replay " + VERSION_1 + " --rank 0 ../examples/Hello.java");
    assertThat(replay.status).isEqualTo(1);
    assertThat(replay.err.lines())
        .hasSize(4)
        .first()
        .isEqualTo("replay: rank 0 differs from the journal at call 2");
    assertThat(replay.err)
        .contains("recorded: time() at", "Hello.java:", "Tutti 0.1.0-SNAPSHOT made the journal");
  }

  @Test
  void theLastPollsOutliveAnExit() throws Exception {
    requireAllPolls("exit");
  }

  @Tag("slow")
  @Test
  void theLastPollsOutliveAnExceptionFromMain() throws Exception {
    requireAllPolls("throw");
  }

  private void requireAllPolls(String end) throws Exception {
    assertThat(tutti("run -n 1 --journal DIR MISHAPS polls " + end).status).isEqualTo(1);
    assertThat(page()).contains("test(request of call 2), and 99 times more");
  }

  /** The launcher sees the same when all ranks record on other hosts. */
  @Test
  void aJobThatFailsWithNoRanksFileInSightKeepsItsOwn() throws Exception {
    assertThat(tutti("run -n 1 --journal DIR MISHAPS unknown").status).isEqualTo(1);
    assertThat(page()).contains("no file of rank 0, which", "the job ended with status 1");
  }

  @Test
  void aProgramThatDoesNotCompileLeavesNoJournal() throws Exception {
    Files.writeString(
        Files.createDirectory(scratch.resolve("runs")).resolve("ä journal.java"), "class {");
    assertThat(tutti("run -n 1 --journal DIR DIR.java").status).isEqualTo(1);
    assertThat(journal).doesNotExist();
  }

  /** With so many ranks, each gets only 16 entries. */
  @Test
  void aTraceThatIsCutSaysSoAndWhereTheRankStopped() throws Exception {
    NewJournal job = NewJournal.create(journal, 12_500);
    try (EntryWriter rank = new EntryWriter(NewJournal.createRankFile(journal, 0))) {
      rank.write(new Entry.Rank(job.id(), 0, 0, "", new TransportInfo("", "", "")), List.of());
      CallSummary barrier = new CallSummary(CallType.BARRIER, false, 0, List.of(), "", List.of());
      for (int call = 0; call < 20; call++) {
        rank.write(new Entry.Called(call, barrier, "", "Early.java:1"), List.of());
        rank.write(new Entry.Returned(call, List.of(), Optional.empty()), List.of());
      }
      rank.write(new Entry.Called(20, barrier, "", "Late.java:2"), List.of());
    }
    job.end(1);
    assertThat(inThisJvm("trace DIR -o DIR.html").err.lines())
        .containsExactly(
            "tutti: the trace has only the first 16 calls and messages of each rank, which is its limit",
            "tutti: the journal has no file of rank 1, 2, 3, 4, 5, 6, 7, 8 and 12491 more,"
                + " which never opened Tutti, or ran on another host");
    assertThat(Path.of(journal + ".html"))
        .content()
        .contains("the record of rank 0 ends in barrier() at Late.java:2");
  }

  /** A limit on file sizes refuses a write as a full disk does. */
  @Test
  void aFullDiskEndsTheJobAndLeavesTheRecordSoFar() throws Exception {
    List<String> line =
        new ArrayList<>(List.of("bash", "-c", "ulimit -f 1024 && exec \"$@\"", "-"));
    line.addAll(CommandProcess.tutti(jobs, words("run -n 1 --journal DIR MISHAPS endless")));
    Result run = result(line);
    assertThat(run.status).isEqualTo(1);
    assertThat(run.err.lines().findFirst().orElseThrow())
        .contains("journal on rank 0: cannot write to " + journal, "free some space");
    assertThat(page()).contains("allreduce(int[1], int[1], SUM)", "the job ended with status 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "run -n 2 -t chronicle --journal V1 Main | already exists, and a journal never overwrites",
        "example -n 2 --journal pom.xml is | already exists",
        "run -n 2 --journal pom.xml/below Main | pom.xml",
        "run -n 2 -t sim --journal DIR Main | --journal needs -t chronicle, shm or mpi",
        "run -n 2 --journal DIR Absent | class Absent is not on the class path",
        "replay V1 --rank 0 | PROGRAM",
        "replay V1 Main | --rank",
        "replay V1 --rank 3 Main | --rank is 3, but the journal has ranks 0..2",
        "replay DIR --rank 0 Main | does not exist",
        "replay src --rank 0 Main | src is not a Tutti journal",
        "trace pom.xml -o out.html | pom.xml is not a Tutti journal",
        "trace -o out.html | name the folder",
        "trace V1 -o absent/out.html | cannot write 'absent/out.html'",
        "trace V1 -o DIR.journal | could overwrite a journal's file",
        "run -n 2 --timeout soon Main | --timeout: 'soon' is not a time",
        "run -n 2 --timeout 0 Main | the timeout is 0 s, but must be from 1 ms to 365 days",
      })
  void wrongUsageGetsOneLineAndLeavesNoJournal(String line, String message) {
    Result result = inThisJvm(line);
    assertThat(result.status).isEqualTo(2);
    assertThat(result.err).startsWith("tutti: ").hasLineCount(1).contains(message);
    assertThat(journal).doesNotExist();
  }

  private String page() throws Exception {
    Result trace = inThisJvm("trace DIR -o DIR.html");
    assertThat(trace.status).as(trace.err).isZero();
    return Files.readString(Path.of(journal + ".html"));
  }

  private Result inThisJvm(String line) {
    StringWriter err = new StringWriter();
    int status = Main.commandLine().setErr(new PrintWriter(err)).execute(words(line));
    return new Result(status, "", err.toString());
  }

  private Result tutti(String line) throws Exception {
    return result(CommandProcess.tutti(jobs, words(line)));
  }

  private Result result(List<String> line) throws Exception {
    try (CommandProcess tutti = new CommandProcess(new ProcessBuilder(line), scratch)) {
      return new Result(tutti.status(), tutti.out(), tutti.err());
    }
  }

  private String[] words(String line) {
    List<String> words = new ArrayList<>();
    for (String word : line.split(" ", -1)) {
      if (word.equals("MISHAPS")) {
        String classPath = placeOf(Example.class) + File.pathSeparator + placeOf(Worker.class);
        words.addAll(
            List.of("-J-XX:TieredStopAtLevel=1", "-cp", classPath, Mishaps.class.getName()));
      } else {
        words.add(word.replace("V1", VERSION_1).replace("DIR", journal.toString()));
      }
    }
    return words.toArray(String[]::new);
  }

  private static Path placeOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
