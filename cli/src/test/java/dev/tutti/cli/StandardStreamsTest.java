package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardStreamsTest extends TransportJobs {
  @ParameterizedTest
  @ValueSource(strings = {"sim", "openmpi", "mpich", "srun"})
  void rankZeroCopiesBinaryInputWhileAnotherSeesItsEndAndDrawsABar(String transport)
      throws Exception {
    File input = input();
    ProcessBuilder run = run(transport, "Streams", "copy", "seen").redirectInput(input);
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      tutti.await("\rrank 1 read -1");
      Files.createFile(scratch.resolve("seen"));
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(Files.mismatch(tutti.outFile(), input.toPath())).isEqualTo(-1);
      assertThat(tutti.err()).endsWith("read -1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "chronicle", "srun-mpich"})
  @Tag("slow")
  void theOtherTransportsDoTheSame(String transport) throws Exception {
    rankZeroCopiesBinaryInputWhileAnotherSeesItsEndAndDrawsABar(transport);
  }

  @Test
  void inputThatNobodyReadsDoesNotFailTheJob() throws Exception {
    ProcessBuilder run = run("mpich", "Streams", "ignore").redirectInput(input());
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.err()).isEmpty();
    }
  }

  @Test
  void aSimulatedLineMayBeLongerThanTheHeap() throws Exception {
    ProcessBuilder run = run("sim", "-J-Xmx32m", "Streams", "endless");
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.outFile()).hasSize(2 * (48 << 20) + "\n".length());
    }
  }

  private File input() throws Exception {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    bytes[bytes.length - 1] = 0;
    return Files.write(scratch.resolve("input"), bytes).toFile();
  }
}
