package dev.tutti.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.launcher.process.Signal;
import org.junit.jupiter.api.Test;

class SignalTest {
  @Test
  void everySignalHasTheNumberThatTheSystemGivesIt() throws Exception {
    for (Signal signal : Signal.values()) {
      Process shell = new ProcessBuilder("bash", "-c", "kill -l " + signal).start();
      int number = Integer.parseInt(shell.inputReader().readLine());
      assertThat(shell.waitFor()).isZero();
      assertThat(Signal.behind(128 + number)).contains(signal);
    }
  }
}
