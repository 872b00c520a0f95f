package dev.tutti.launcher.process;

import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Tries the user's JVM options once, so that a typo gets one line and not three from each rank, and
 * to learn whether they go with the {@link RankCache}.
 */
public final class JvmOptions {
  private static final Duration TIME_TO_START = Duration.ofSeconds(5);
  private static final String REFUSAL = "Could not create the Java Virtual Machine";

  /** Neither can keep a JVM from starting or from using a cache, and a log would be overwritten. */
  private static final List<String> HARMLESS = List.of("-D", "-Xlog");

  /** A trial would start these, and a cache does not go with them. */
  private static final List<String> AGENTS =
      List.of("-agent", "-javaagent", "-Xrun", "-XX:StartFlightRecording");

  private JvmOptions() {}

  /** Refuses bad options, and returns those that add the cache to them, if they allow it. */
  public static List<String> check(List<String> options, String tuttiClassPath, Path directory)
      throws IOException {
    List<String> words = new ArrayList<>(options);
    words.removeIf(option -> HARMLESS.stream().anyMatch(option::startsWith));
    boolean hasAgent = words.removeIf(option -> AGENTS.stream().anyMatch(option::startsWith));
    boolean hasOwnCache = words.stream().anyMatch(option -> option.startsWith("-XX:AOT"));
    List<String> cache = hasAgent || hasOwnCache ? List.of() : RankCache.options();
    if (words.isEmpty()) {
      return cache;
    }
    Path log = directory.resolve("launcher.options");
    if (!cache.isEmpty()) {
      // A rank that cannot use the cache would lose the JDK's own as well.
      List<String> cached = new ArrayList<>(words);
      cached.addAll(cache);
      cached.addAll(List.of("-XX:AOTMode=on", "-cp", tuttiClassPath));
      if (starts(cached, directory, log)) {
        return cache;
      }
    }
    if (!starts(words, directory, log)) {
      String said = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
      if (said.contains(REFUSAL)) {
        List<String> reasons = said.lines().takeWhile(line -> !line.contains(REFUSAL)).toList();
        throw new LaunchException("the JVM refuses its options: " + String.join("; ", reasons));
      }
    }
    return List.of();
  }

  private static boolean starts(List<String> options, Path directory, Path log) throws IOException {
    List<String> words = new ArrayList<>(RankJvm.ALWAYS);
    words.addAll(options);
    words.add("-version");
    Process trial =
        new ProcessBuilder(JavaCommand.of(words, directory))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    ProcessTree.awaitExit(trial, TIME_TO_START);
    boolean hasStarted = !trial.isAlive() && trial.exitValue() == 0;
    trial.destroyForcibly();
    return hasStarted;
  }
}
