package dev.tutti.launcher;

import static dev.tutti.launcher.TestJob.spec;
import static dev.tutti.launcher.TestJob.withOption;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.launcher.program.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartingTest {
  @TempDir Path jobs;
  @TempDir Path sources;

  @Test
  void ranksGetTheirIdentityArgumentsAndOptions() throws Exception {
    Path parent = Files.createDirectory(jobs.resolve("zwölf Äpfel"));
    JobSpec spec =
        withOption(spec(parent, 2, "describe", "a b", "", "@file", "$HOME"), "-Dcolour=red");
    try (TestJob job = new TestJob(spec)) {
      assertThat(job.status()).isZero();
      assertThat(job.out().lines())
          .containsExactlyInAnyOrder(
              "0/2 plain red rwx------ [a b, , @file, $HOME]",
              "1/2 plain red rwx------ [a b, , @file, $HOME]");
      assertThat(job.err()).isEmpty();
      assertThat(parent).isEmptyDirectory();
    }
  }

  @Test
  void aClassPathMayBeTooLongForACommandLine() throws Exception {
    String classPath =
        IntStream.range(0, 1500)
            .mapToObj(i -> sources.resolve("é ".repeat(40) + i).toString())
            .collect(joining(File.pathSeparator));
    try (TestJob job =
        new TestJob(
            spec(jobs, 1, "describe", "é \"\\n' #", "", "@x", "a\nb").withClassPath(classPath))) {
      assertThat(job.status()).isZero();
      assertThat(job.out()).endsWith("[é \"\\n' #, , @x, a\nb]\n");
    }
  }

  @Test
  void aWildcardStandsForTheJarsInAFolder() throws IOException {
    Path jar = Files.createFile(sources.resolve("a.jar"));
    Files.createFile(sources.resolve("notes.txt"));
    assertThat(ClassPath.parse(sources + "/*").entries()).containsExactly(jar);
  }

  @Test
  void aRankLivesUntilItsOtherThreadsEnd() throws Exception {
    try (TestJob job = new TestJob(spec(jobs, 1, "late"))) {
      assertThat(job.status()).isZero();
      assertThat(job.out()).isEqualTo("after main\n");
    }
  }

  @Test
  void runsACompactSourceFile() throws Exception {
    try (TestJob job =
        new TestJob(source("Compact.java", "void main() { IO.println(List.of(7)); }"))) {
      assertThat(job.status()).isZero();
      assertThat(job.out()).isEqualTo("[7]\n[7]\n");
    }
  }

  @Test
  void aSourceFileMayHaveAnyNameAndPackage() throws Exception {
    String text =
        "package a.b; record Word(String text) {} public class Greeter { public static void main(String[] args) { System.out.println(new Word(\"hi\")); } }";
    try (TestJob job = new TestJob(source("grüß dich.java", text))) {
      assertThat(job.status()).isZero();
      assertThat(job.out()).isEqualTo("Word[text=hi]\n".repeat(2));
    }
  }

  @Test
  void compileErrorsArePrintedOnce() throws Exception {
    try (TestJob job = new TestJob(source("Bad.java", "void main() {\n int x = \"\"; }"))) {
      assertThat(job.status()).isEqualTo(1);
      assertThat(job.err()).containsOnlyOnce("Bad.java:2: error: incompatible types");
      assertThat(jobs).isEmptyDirectory();
    }
  }

  @Test
  void whatCannotStartIsRefusedInOneLine() throws IOException {
    assertRefused(withOption(spec(jobs, 2), "-Xbad"), "Unrecognized option: -Xbad");
    assertRefused(program("Absent"), "class Absent is not on the class path");
    assertRefused(program("java.lang.String"), "class java.lang.String has no main method");
    assertRefused(program("Absent.java"), "source file Absent.java does not exist");
    assertRefused(program("absent.jar"), "jar absent.jar does not exist");
    assertRefused(source("text.jar", "no zip"), "cannot read the jar");
    new JarOutputStream(Files.newOutputStream(sources.resolve("lib.jar")), new Manifest()).close();
    assertRefused(program("" + sources.resolve("lib.jar")), "lib.jar has no Main-Class");
    assertRefused(source("Empty.java", ""), "Empty.java declares no class");
    assertRefused(JobSpec.of(1, "pigeon", "Main"), "'pigeon'; the transports are: plain");
    assertRefused(JobSpec.of(1, "mpi", "Main"), "in a fat jar merge the service files");
    assertRefused(JobSpec.of(2, "Sim", "Main"), "in Java, call Simulator.run");
    assertRefused(spec(jobs.resolve("absent"), 1), "-Dtutti.dir=FOLDER");
    assertThatThrownBy(() -> spec(jobs, 0)).hasMessageContaining("is 0, but must be at least 1");
    assertThatThrownBy(() -> spec(jobs, 2).withGrace(Duration.ofSeconds(-1)))
        .hasMessage("the grace period is -1 s, but must be from 0 to 24 hours");
    assertThatThrownBy(() -> spec(jobs, 2).withDebugger(new Debugger(2, 0)))
        .hasMessage("the rank to debug is 2, but the job has ranks 0..1");
    assertThatThrownBy(() -> new Debugger(0, 65_536)).hasMessageContaining("from 0 to 65535");
  }

  private void assertRefused(JobSpec spec, String message) {
    assertThatThrownBy(() -> Launcher.onConsole().run(spec))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
    assertThat(jobs).isEmptyDirectory();
  }

  private JobSpec source(String name, String text) throws IOException {
    return program(Files.writeString(sources.resolve(name), text).toString());
  }

  private JobSpec program(String program) {
    return JobSpec.of(2, "PLAIN", program).withJvmOptions(List.of("-Dtutti.dir=" + jobs));
  }
}
