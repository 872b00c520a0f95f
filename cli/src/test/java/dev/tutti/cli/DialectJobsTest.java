package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Programs that import {@code mpi.*}, as users run them. */
class DialectJobsTest {
  private record Result(int status, String out, String err) {
    /** The lines of a tour, each of which starts with its rank and its number. */
    List<String> tour() {
      assertThat(status).as(err).isZero();
      return out.lines().filter(line -> line.matches("\\d \\d{3} .*")).sorted().toList();
    }
  }

  @TempDir Path jobs;
  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void aSourceFileKeepsTheRulesOnRealProcesses(Original api) throws Exception {
    Result run =
        tutti(
            "run -n 2 -J-XX:TieredStopAtLevel=1 -Djdk.serialFilter=!Rules$Forbidden --api " + api,
            api.source("Rules"));
    assertThat(run.out.lines())
        .as(run.err)
        .containsExactlyInAnyOrder("rank 0 is content", "rank 1 is content");
    assertThat(run.status).isZero();
  }

  @Tag("extended")
  @ParameterizedTest
  @EnumSource
  void classesThatWereBuiltForTheOriginalPrintWhatTheyDoThere(Original api) throws Exception {
    Path classes = compiled(api.source("Tour"), api.jar());
    List<String> expected = run(api.run(classes, "Tour", "own")).tour();
    assertThat(expected).hasSizeGreaterThan(100);
    // The original stays on the class path, as it would in a user's script.
    String both = api.jar() + File.pathSeparator + classes;
    List<String> transports =
        List.of(
            "sim",
            "shm",
            "chronicle",
            "mpi --mpirun mpirun.openmpi --mpi-binding jar -Dtutti.mpi.rings=off");
    for (String transport : transports) {
      String words =
          "run -n 4 -J-XX:TieredStopAtLevel=1 -t %s --api %s -cp".formatted(transport, api);
      assertThat(tutti(words, both, "Tour", "own").tour()).as(transport).isEqualTo(expected);
    }
  }

  @Tag("extended")
  @Test
  void aPlainMpirunNeedsOnlyTheJars() throws Exception {
    Original api = Original.OPENMPI;
    Path classes = compiled(api.source("Tour"), api.jar());
    String classPath = classes + ":" + api.facade() + ":" + System.getProperty("java.class.path");
    assertThat(run(Original.mpirun(classPath, "Tour")).tour())
        .hasSizeGreaterThan(100)
        .isEqualTo(run(api.run(classes, "Tour")).tour());
  }

  @Tag("extended")
  @ParameterizedTest
  @EnumSource
  void aRankReplaysFromItsJournal(Original api) throws Exception {
    Path classes = compiled(api.source("Tour"), api.facade());
    List<String> recorded =
        tutti("run -n 4 --journal journal --api " + api + " -cp", classes, "Tour").tour();
    Result replay = tutti("replay journal --rank 2 --api " + api + " -cp", classes, "Tour");
    assertThat(replay.err).contains("matched the journal");
    assertThat(replay.tour().stream().filter(line -> line.startsWith("2")))
        .isNotEmpty()
        .isEqualTo(recorded.stream().filter(line -> line.startsWith("2")).toList());
  }

  @Tag("extended")
  @ParameterizedTest
  @EnumSource
  void theCheckerFindsNothingInACorrectProgram(Original api) throws Exception {
    Result check = tutti("check -n 4 --schedules 4 --api " + api, api.source("Tour"));
    assertThat(check.out).as(check.err).contains("No bug found");
  }

  @Tag("extended")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MPJ     | deadlock   | Deadlock   | waits for rank 1 in Send(int[1], to rank 1, tag 0)
          MPJ     | type       | Type       | Recv(int[1], from rank 0, tag 0)
          MPJ     | root       | Collective | rank 1 called Bcast(int[1], root 1)
          MPJ     | reuse      | Span       | Isend(int[1], to rank
          OPENMPI | truncation | Truncation | recv(int[1], from rank 0, tag 0)
          OPENMPI | reuse      | Span       | iSend(int[2], to rank
          OPENMPI | mismatch   | Collective | rank 1 called allReduce(int[2], MAX)
          """)
  void theCheckerSpeaksInTheProgramsWords(Original api, String bug, String kind, String call)
      throws Exception {
    List<String> lines = Files.readAllLines(api.source("Bugs"));
    int line =
        1
            + IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).endsWith("// " + bug))
                .findFirst()
                .orElseThrow();
    Result check = tutti("check -n 2 --api " + api, api.source("Bugs"), bug);
    assertThat(check.status).isEqualTo(1);
    assertThat(check.out.lines().findFirst().orElseThrow()).containsIgnoringCase(kind);
    assertThat(check.out).contains(call, "Bugs.java:" + line);
  }

  @ParameterizedTest
  @EnumSource
  void aProgramWithoutTheFlagIsToldWhichToAdd(Original api) throws Exception {
    String advice = "add --api " + api + " before its name";
    assertThat(tutti("run -n 2", api.source("Bugs")).err).contains(advice).hasLineCount(1);
    Path classes = compiled(api.source("Bugs"), api.facade());
    for (String transport : List.of("shm", "sim")) {
      assertThat(tutti("run -n 1 -t " + transport + " -cp", classes, "Bugs").err).contains(advice);
    }
  }

  @Tag("extended")
  @Test
  void soIsOneWithTheWrongFlagOrWithTheOriginal() throws Exception {
    Original api = Original.MPJ;
    String instead = "tutti: the program seems to need --api mpj instead";
    assertThat(tutti("run -n 1 --api openmpi", api.source("Bugs")).err)
        .contains("cannot find symbol", instead);
    Path classes = compiled(api.source("Bugs"), api.jar());
    assertThat(tutti("run -n 1 --api openmpi -cp", classes, "Bugs", "root").err)
        .startsWith(instead);
    assertThat(tutti("run -n 1 -cp", api.jar() + File.pathSeparator + classes, "Bugs", "root").err)
        .startsWith(
            "tutti: the program imports mpi.*, so add --api mpj before its name, or it runs on the original");
    assertThat(tutti("run -n 1 --api mpj -cp", classes, "Bugs", "root").err).isEmpty();
  }

  private Path compiled(Path source, Path library) throws IOException {
    Path classes = Files.createDirectory(scratch.resolve("classes"));
    String classPath = library + File.pathSeparator + System.getProperty("java.class.path");
    String[] words = {"-cp", classPath, "-d", classes.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words)).isZero();
    return classes;
  }

  private Result tutti(String words, Object... rest) throws Exception {
    List<String> line = CommandProcess.tutti(jobs, words.split(" ", -1));
    Stream.of(rest).forEach(word -> line.add(word.toString()));
    return run(new ProcessBuilder(line));
  }

  private Result run(ProcessBuilder builder) throws Exception {
    builder.environment().remove("CLASSPATH"); // Surefire's has both dialects.
    try (CommandProcess command =
        new CommandProcess(builder.directory(scratch.toFile()), scratch)) {
      return new Result(command.status(), command.out(), command.err());
    }
  }
}
