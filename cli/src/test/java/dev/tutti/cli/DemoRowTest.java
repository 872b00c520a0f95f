package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoRowTest {
  private static final String GOOD = "verified: yes\ndigest: 01\n";

  @Test
  void theDemoPassesOnlyIfEveryRowVerifiesWithOneDigest() {
    assertThat(agreesWithAGoodRow(0, GOOD)).isTrue();
    assertThat(agreesWithAGoodRow(1, GOOD)).isFalse();
    assertThat(agreesWithAGoodRow(0, "verified: no\ndigest: 01\n")).isFalse();
    assertThat(agreesWithAGoodRow(0, "verified: yes\ndigest: 02\n")).isFalse();
    assertThat(agreesWithAGoodRow(0, "")).isFalse();
  }

  private static boolean agreesWithAGoodRow(int status, String output) {
    return DemoRow.agree(
        List.of(
            DemoRow.of("sim", 0, GOOD, Duration.ZERO),
            DemoRow.of("shm", status, output, Duration.ZERO)));
  }
}
