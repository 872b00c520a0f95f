package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The planted delay is 40 times the others' work, so load on the machine does not hide it. */
@Tag("extended")
class ProfileJobsTest extends TransportJobs {
  @ParameterizedTest
  @CsvSource({
    "shm, 2, sum",
    "shm, 1, ring",
    "shm, 3, future",
    "chronicle, 0, sum",
    "openmpi, 3, ring",
    "mpich, 1, sum"
  })
  void theLateRankIsNamed(String transport, int late, String waiting) throws Exception {
    ProcessBuilder run = run(transport, "--profile", "Late", "" + late, waiting);
    run.command().set(run.command().indexOf("-n") + 1, "4");
    assertNames(late, profileOf(run));
  }

  @Test
  void aSettingIsEnoughUnderAPlainMpirun() throws Exception {
    String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
    assertNames(
        2, profileOf(Original.mpirun(classPath, "-Dtutti.profile=true", "Late", "2", "sum")));
  }

  @ParameterizedTest
  @CsvSource({"tutti.profile=true", "tutti.profile.page=page.html"})
  void aProcessThatNoLauncherStartedRefusesTheSetting(String setting) throws Exception {
    String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder alone =
        new ProcessBuilder(java, "-D" + setting, "-cp", classPath, "Late", "0", "sum");
    try (CommandProcess process = new CommandProcess(alone, scratch)) {
      assertThat(process.status()).isEqualTo(1);
      assertThat(process.err()).contains("tutti.profile needs a job");
    }
  }

  @Test
  void thePageHasTheFiguresAndTheTrafficAndNoMarkupOfTheProgram() throws Exception {
    String text = profileOf(run("shm", "--profile-page", "a page.html", "Late", "1", "ring"));
    assertThat(text)
        .containsPattern("sendReceive .* 80 +80.0 KiB +Late.java:18")
        .containsPattern("<script>\\? & work .* 80 +0 B +Late.java:15");
    assertThat(scratch.resolve("a page.html"))
        .content()
        .contains("&lt;script>", "&amp; work", "for rank 1", "Late.java:18")
        .containsPattern(
            "(?s)Traffic.*></td><td[^>]*>40.0 KiB</td></tr>.*>40.0 KiB</td><td[^>]*></td>")
        .doesNotContain("<script");
  }

  @Test
  void aFailureIsReportedAsWithoutAProfile() throws Exception {
    try (CommandProcess tutti =
        new CommandProcess(run("shm", "--profile", "Late", "none", "sum"), scratch)) {
      assertThat(tutti.status()).isEqualTo(1);
      assertThat(tutti.err())
          .containsPattern("^rank . failed: java.lang.NumberFormatException")
          .doesNotContain("profile");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "openmpi"})
  void aRankThatLeavesEarlyStillFailsTheJob(String transport) throws Exception {
    Files.writeString(
        scratch.resolve("Early.java"),
        """
        import dev.tutti.*;
        void main() {
          try (Communicator first = Tutti.open()) {
            if (first.isRoot()) return;
          }
          Tutti.run(comm -> comm.receive(0, 0));
        }
        """);
    try (CommandProcess tutti =
        new CommandProcess(run(transport, "--profile", "Early.java"), scratch)) {
      assertThat(tutti.status()).isEqualTo(1);
      assertThat(tutti.err()).contains("it waits for rank 0, which has finished");
    }
  }

  private static void assertNames(int late, String profile) {
    assertThat(profile)
        .containsPattern("in all .*\\Rfor rank " + late + " ")
        .containsPattern("<script>.* 160 ");
  }

  private String profileOf(ProcessBuilder run) throws Exception {
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      return tutti.err();
    }
  }
}
