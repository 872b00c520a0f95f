package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.JobSpec;
import dev.tutti.mpi.MpiOptions;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class OptionsTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final CommandLine tutti =
      Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "\"\" | the commands are: ",
        "walk | unknown command 'walk'",
        "run Main | --ranks",
        "run -n 2 | PROGRAM",
        "run -n two Main | 'two' is not an int",
        "run -n 0 Main | is 0, but must be at least 1",
        "run -n 2 --fast Main | '--fast'",
        "run -n 2 -t pigeon Main | the transports are: chronicle, mpi, shm, sim",
        "run -n 2 -t chronical Main | did you mean 'chronicle'?",
        "rnu -n 2 Main | did you mean 'run'?",
        "RUN -n 2 --chekced Main | did you mean '--checked'?",
        "run -n 2 -Dtutti.chunck=1k Main | unknown setting 'tutti.chunck'; did you mean 'tutti.chunk'?",
        "run -n 2 -t sim -J-Dtutti.chunk=1q Main | tutti.chunk: '1q' is not a size",
        "check -n 2 -Dtutti.algorithm=larg Main | did you mean 'large'?",
        "run -n 2 -Dtutti.algorithm=small,large Main | only one of auto, small and large",
        "run -n 2 -Dtutti.algorithm=star-barier Main | did you mean 'star-barrier'?",
        "run -n 2 -t mpi --mpi-binding fmm Main | did you mean 'ffm'?",
        "run -n 2 -t sim --network latncy=1us Main | did you mean 'latency'?",
        "example -n 2 haet | did you mean 'heat'?",
        "bench -n 2 --memory nativ | did you mean 'native'?",
        "bench -n 1 --only Ping-Pong,all_reduce --format PLAIN | at least 2 ranks",
        "example -n 1025 is | 1025 ranks are above the limit of 1024 on one machine",
        "example -n 1025 -t chronicle is | 1025 ranks are above the limit of 1024",
        "example -n 1048577 -t sim is | 1048577 ranks are above the limit of 1048576",
        "run -n 2 --hosts a,b Main | --hosts needs -t mpi",
        "run -n 2 --restarts -1 Main | the number of restarts is -1, but must be at least 0",
        "example -n 2 --restarts 1 --journal j is | cannot go with --restarts",
        "run -n 2 -t sim --profile Main | a profile needs real processes",
        "run -n 2 --profile-page src Main | --profile-page: cannot write 'src': it is a folder",
        "run -n 2 --seed 1 Main | --seed needs -t sim",
        "run -n 2 --trace t.html Main | --trace needs -t sim",
        "example -n 2 -t chronicle --network latency=1us is | --network needs -t sim",
        "bench -n 2 -t sim --network latency=soon | 'soon' is not a time",
        "run -n 2 -t sim --trace absent/t.html Main | there is no folder",
        "check -n 2 --trace src Main | it is a folder",
        "check -n 2 --trace ../examples/Hello.java ../examples/Hello.java | it is the program",
        "check -n 2 -t sim Main | '-t'",
        "check -n 2 --schedules 0 Main | --schedules is 0, but must be at least 1",
        "check -n 2 --polls -1 Main | --polls is -1, but must be at least 1",
        "check -n 2 --seconds 99999999 Main | must be at most 31536000",
        "run -n 2 -JXmx1g Main | not 'Xmx1g'",
        "run -n 2 Absent | class Absent is not on the class path",
        "run -n 2 -t sim Absent.java | Absent.java does not exist",
        "example -n 2 absent | the examples are: is",
        "bench -n 1 | at least 2 ranks, not 1",
        "bench -n 2 --sizes 12 | '12' is not a multiple of 8 bytes",
      })
  void wrongUsageGetsOneLineAndStatusTwo(String line, String message) {
    assertThat(tutti.execute(words(line))).isEqualTo(2);
    assertThat(err.toString()).startsWith("tutti: ").hasLineCount(1).contains(message);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void optionsReachTheJob() {
    JobSpec job =
        job(
            "run -n 3 -t Sim -cp a:b -J-Xmx1g -J-Da=1 -J--add-modules=m -Db=2=3 -Dc --checked --seed -5 Main");
    assertThat(job.ranks()).isEqualTo(3);
    assertThat(job.classPath()).isEqualTo("a:b");
    assertThat(job.jvmOptions())
        .containsExactly(
            "-Xmx1g",
            "-Da=1",
            "--add-modules=m",
            "-Db=2=3",
            "-Dc",
            "-Dtutti.checked=true",
            "-Dtutti.seed=-5");
  }

  @Test
  void checkOptionsReachTheJob() {
    String line = "check -n 3 --schedules 7 --polls 9 --exhaustive --compare --seed 4 --label Main";
    CheckCommand check =
        tutti.parseArgs(words(line)).subcommand().commandSpec().commandLine().getCommand();
    assertThat(check.job().transport()).isEqualTo("sim");
    assertThat(check.job().labelled()).isTrue();
    assertThat(check.job().jvmOptions())
        .containsExactlyInAnyOrder(
            "-Dtutti.check=true",
            "-Dtutti.check.schedules=7",
            "-Dtutti.polls=9",
            "-Dtutti.check.exhaustive=true",
            "-Dtutti.check.compare=true",
            "-Dtutti.seed=4");
  }

  @Test
  void mpiOptionsReachItsLauncher() {
    JobSpec job =
        job(
            "run -n 3 -t MPI --mpi-binding jar --mpirun m --hosts a:2,b --hostfile f --mpi-arg=-x --mpi-arg V=1 Main");
    assertThat(job.jvmOptions()).containsExactly("-Dtutti.mpi.binding=jar");
    assertThat(MpiOptions.from(job.transportOptions()))
        .isEqualTo(
            new MpiOptions(
                Optional.of("m"), Optional.of("a:2,b"), Optional.of("f"), List.of("-x", "V=1")));
  }

  @Test
  void whatFollowsTheProgramIsUntouched() {
    String arguments = "-- -n 5 --help @pom.xml \"quoted\" -Dx=1 -- demo run ${user.home}";
    JobSpec job = job("run -n 2 Main " + arguments);
    assertThat(job.arguments()).containsExactly(words(arguments));
    assertThat(job.transport()).isEqualTo("shm");
    assertThat(job.jvmOptions()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run -n 2 Main",
        "run -cp a:b/* -t MPI -n 31 Main.java x",
        "run -n 2 Main -- -n 5 --help @pom.xml \"quoted\" -Dx=1 -t run ${user.home}",
        "run -n 2 -t run -cp \"quoted\" @pom.xml"
      })
  void aPlainRunIsTheJobThatPicocliWouldMake(String line) {
    assertThat(Start.plainRun(List.of(words(line)))).contains(job(line));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "run",
        "run Main",
        "run -n",
        "run -n 2",
        "run -n 2 -t",
        "run -n 0 Main",
        "run -n 9999999999 Main",
        "run -n 2 -n 3 Main",
        "run -n 2 -cp -t Main",
        "run -n 2 --label Main",
        "run -n 2 -- Main",
        "check -n 2 Main"
      })
  void everyOtherLineIsLeftToPicocli(String line) {
    assertThat(Start.plainRun(List.of(words(line)))).isEmpty();
  }

  @Test
  void programsDoNotSeePicocli() {
    assertThat(job("run -n 2 Main").tuttiClassPath())
        .contains("launcher")
        .doesNotContain("picocli");
  }

  @Test
  void helpListsTheExamples() {
    assertThat(tutti.execute("example", "--help")).isZero();
    assertThat(out.toString()).containsPattern("is +The NAS integer sort");
  }

  @Test
  void versionIsTheBuilds() {
    assertThat(tutti.execute("--version")).isZero();
    assertThat(out.toString()).containsPattern("^tutti \\d+\\.\\d+");
  }

  private JobSpec job(String line) {
    RunCommand run =
        tutti.parseArgs(words(line)).subcommand().commandSpec().commandLine().getCommand();
    return run.job();
  }

  private static String[] words(String line) {
    return Arrays.stream(line.split(" ")).filter(word -> !word.isEmpty()).toArray(String[]::new);
  }
}
