package dev.tutti.cli;

import dev.tutti.cli.options.Installation;
import dev.tutti.cli.options.JobOptions;
import dev.tutti.cli.options.ProgramOptions;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where the {@code tutti} script enters. It starts a plain {@code run} itself, and leaves every
 * other command line to {@link Main}: picocli's classes are too old for the JVM's ahead-of-time
 * cache, and loading them takes longer than starting the ranks.
 */
public final class Start {
  private static final List<String> PLAIN_OPTIONS = List.of("-n", "-t", "-cp");

  private Start() {}

  /** Does what {@link Main#main} does. */
  public static void main(String[] args) {
    Optional<JobSpec> job = plainRun(List.of(args));
    if (job.isEmpty()) {
      Main.main(args);
      return;
    }
    try {
      System.exit(Launcher.onConsole().run(job.get()));
    } catch (LaunchException e) {
      System.err.println(refusal(String.valueOf(e.getMessage())));
      System.exit(LaunchException.STATUS);
    }
  }

  /** The job of {@code run -n N [-t NAME] [-cp PATH] PROGRAM [ARGUMENT...]}. */
  static Optional<JobSpec> plainRun(List<String> words) {
    if (words.isEmpty() || !words.getFirst().equals("run")) {
      return Optional.empty();
    }
    Map<String, String> options = new HashMap<>();
    int next = 1;
    for (; next + 1 < words.size() && PLAIN_OPTIONS.contains(words.get(next)); next += 2) {
      String value = words.get(next + 1);
      if (value.startsWith("-") || options.put(words.get(next), value) != null) {
        return Optional.empty();
      }
    }
    String ranks = options.getOrDefault("-n", "");
    if (next == words.size()
        || words.get(next).startsWith("-")
        || !ranks.matches("[1-9]\\d{0,8}")) {
      return Optional.empty();
    }
    String transport = options.getOrDefault("-t", JobOptions.DEFAULT_TRANSPORT);
    return Optional.of(
        Installation.job(Integer.parseInt(ranks), transport, words.get(next))
            .withClassPath(options.getOrDefault("-cp", ProgramOptions.defaultClassPath()))
            .withArguments(words.subList(next + 1, words.size())));
  }

  /** The one line that says why nothing was started. */
  static String refusal(String reason) {
    return "tutti: " + reason.replaceAll("\\R", " ");
  }
}
