package dev.tutti.launcher.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Optional;

/** Sends a process a signal, by its name without "SIG". */
final class Kill {
  private static final String NOW = "kill -s \"$1\" \"$2\"";

  // The pause lets any ranks that watch the launcher themselves remove the job directory first.
  private static final String LATER = "trap '' INT TERM; read -r line; sleep 1; " + NOW;

  private static final Duration TIME_TO_SEND = Duration.ofSeconds(5);

  private Kill() {}

  static void now(ProcessHandle process, String signal) {
    if (signal.equals("TERM")) {
      process.destroy();
    } else if (process.isAlive()) {
      shell(NOW, process, signal).ifPresent(shell -> ProcessTree.awaitExit(shell, TIME_TO_SEND));
    }
  }

  /**
   * Starts a shell, if the system has one, that sends the signal if the launcher dies, which closes
   * the shell's input. Keep it reachable, and kill it to call it off.
   */
  static Optional<Process> ifLauncherDies(ProcessHandle process, String signal) {
    return shell(LATER, process, signal);
  }

  private static Optional<Process> shell(String script, ProcessHandle process, String signal) {
    try {
      return Optional.of(
          new ProcessBuilder("/bin/sh", "-c", script, "tutti-kill", signal, "" + process.pid())
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start());
    } catch (IOException noShell) {
      return Optional.empty();
    }
  }
}
