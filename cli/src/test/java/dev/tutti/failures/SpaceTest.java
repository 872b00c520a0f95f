package dev.tutti.failures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Trials.OnLinux
@Tag("extended")
class SpaceTest extends Trials {
  @Test
  void tooLittleSpaceIsRefusedWithTheRemedy() throws Exception {
    try (RealJob job = inSmallSpace(1 << 20, options("chronicle", 8))) {
      assertThat(job.status()).isEqualTo(2);
      assertThat(job.err()).hasLineCount(1).contains("8 ranks need", "--shm-size", "tutti.dir");
      assertThat(job.out()).isEmpty();
    }
  }

  @Test
  void aChannelThatFindsNoSpaceEndsTheJobWithTheRemedy() throws Exception {
    runOutOfSpace("chronicle", 1);
  }

  @Test
  void allocationFallsBackToPrivateMemory() throws Exception {
    List<String> options = options("shm", 2, "-Dmishap=fill", "-Drounds=30");
    try (RealJob job = inSmallSpace(Mishap.SMALL_BYTES, options)) {
      job.assertSucceeds();
      assertThat(job.out().lines().filter(line -> !line.startsWith(Mishap.STRUCK)))
          .containsExactly("ready, memory shared", "done, memory private");
    }
  }

  @Test
  void aFastSenderWaitsForASlowReceiver() throws Exception {
    flood("shm");
  }
}
