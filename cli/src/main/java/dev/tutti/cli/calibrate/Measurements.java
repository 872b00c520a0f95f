package dev.tutti.cli.calibrate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The seconds that a round of each trial takes, and the number of ranks that it ran on.
 *
 * @param seconds by the trials' keys. A job has no trial for which it lacks the ranks.
 */
public record Measurements(
    Map<String, Double> seconds, int ranks, int ranksPerHost, int floodRanks) {
  private static final String PREFIX = "measured ";

  /** Finds the line of {@link #toLine} in a job's output. */
  public static Measurements in(String output) {
    String line = output.lines().filter(each -> each.contains(PREFIX)).findFirst().orElseThrow();
    List<String> words = List.of(line.substring(line.indexOf(PREFIX) + PREFIX.length()).split(" "));
    Map<String, Double> seconds = new HashMap<>();
    for (int i = 3; i < words.size(); i += 2) {
      seconds.put(words.get(i), Double.valueOf(words.get(i + 1)));
    }
    return new Measurements(
        seconds,
        Integer.parseInt(words.get(0)),
        Integer.parseInt(words.get(1)),
        Integer.parseInt(words.get(2)));
  }

  String toLine() {
    StringBuilder line = new StringBuilder(PREFIX + ranks + " " + ranksPerHost + " " + floodRanks);
    seconds.forEach((key, time) -> line.append(' ').append(key).append(' ').append(time));
    return line.toString();
  }

  boolean has(Trial trial) {
    return seconds.containsKey(trial.key());
  }

  double of(Trial trial) {
    return requireNonNull(seconds.get(trial.key()), trial.key());
  }
}
