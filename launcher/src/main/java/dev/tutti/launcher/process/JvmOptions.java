package dev.tutti.launcher.process;

import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Tries the user's JVM options once, so that a typo gets one line and not three from each rank. */
public final class JvmOptions {
  private static final Duration TIME_TO_START = Duration.ofSeconds(5);
  private static final String REFUSAL = "Could not create the Java Virtual Machine";

  /** Properties cannot be wrong, and the others would start something. */
  private static final List<String> NOT_TRIED =
      List.of("-D", "-agent", "-javaagent", "-Xrun", "-Xlog", "-XX:StartFlightRecording");

  private JvmOptions() {}

  public static void check(List<String> options, Path directory) throws IOException {
    List<String> words = new ArrayList<>(options);
    words.removeIf(option -> NOT_TRIED.stream().anyMatch(option::startsWith));
    if (words.isEmpty()) {
      return;
    }
    words.addAll(List.of("-XX:-UsePerfData", "-version"));
    Path log = directory.resolve("launcher.options");
    Process trial =
        new ProcessBuilder(JavaCommand.of(words, directory))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    ProcessTree.awaitExit(trial, TIME_TO_START);
    trial.destroyForcibly();
    String said = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    if (said.contains(REFUSAL)) {
      List<String> reasons = said.lines().takeWhile(line -> !line.contains(REFUSAL)).toList();
      throw new LaunchException("the JVM refuses its options: " + String.join("; ", reasons));
    }
  }
}
