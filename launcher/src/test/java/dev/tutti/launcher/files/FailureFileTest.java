package dev.tutti.launcher.files;

import static java.nio.file.StandardOpenOption.READ;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureFileTest {
  /** Windows treats a read as a shared lock. Within one JVM, overlapping locks throw everywhere. */
  @Test
  void aClaimLocksNothingThatOthersRead(@TempDir Path directory) throws Exception {
    FailureFile file = new FailureFile(directory);
    file.create();
    try (FileChannel reader = FileChannel.open(directory.resolve("launcher.failure"), READ);
        FileLock _ = reader.lock(0, reader.size(), /* shared= */ true)) {
      assertThat(file.claim(3)).isTrue();
      assertThat(file.claim(1)).isFalse();
    }
    assertThat(file.claimant()).hasValue(3);
  }
}
