package dev.tutti.shm;

import static dev.tutti.shm.Run.job;
import static dev.tutti.shm.Run.linesOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.TuttiException;
import dev.tutti.launcher.JobSpec;
import dev.tutti.shm.programs.AllToAll;
import dev.tutti.shm.programs.OpenFiles;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What the transports need from their surroundings, and what they leave alone. */
class FootprintTest {
  @Test
  void shmLoadsNoChronicleClass() {
    JobSpec job = job(2, "shm", AllToAll.class, "1", "1");
    assertThat(linesOf(job.withJvmOptions(List.of("-verbose:class"))))
        .anyMatch(line -> line.contains(" dev.tutti.sharedmemory.ring.RingWriter "))
        .noneMatch(line -> line.contains(" net.openhft.") || line.contains(" org.slf4j."));
  }

  @Test
  void shmRunsWithoutChroniclesJars() {
    assertThat(linesOf(withoutChronicle("shm"))).isEmpty();
  }

  @Test
  void chronicleNamesItsMissingJar() {
    Run run = Run.of(withoutChronicle("chronicle"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("add net.openhft:chronicle-queue to the class path");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "it reads /proc/self/fd")
  void chronicleUsesQueuesAndNoSocket() {
    assertThat(linesOf(job(2, "chronicle", OpenFiles.class)))
        .anyMatch(file -> file.endsWith(".cq4"))
        .noneMatch(file -> file.startsWith("socket:"));
  }

  @Test
  void aProcessThatNoLauncherStartedIsRefused() {
    assertThatThrownBy(new ShmProvider()::open)
        .isInstanceOf(TuttiException.class)
        .hasMessageContaining("tutti run -t shm");
  }

  private static JobSpec withoutChronicle(String transport) {
    JobSpec job = job(2, transport, AllToAll.class, "1", "1");
    return job.withTuttiClassPath(
        Arrays.stream(job.tuttiClassPath().split(File.pathSeparator))
            .filter(entry -> !entry.contains("openhft") && !entry.contains("slf4j"))
            .collect(joining(File.pathSeparator)));
  }
}
