package dev.tutti.cli.gpu;

import static java.util.stream.Collectors.joining;

import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.Route;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Adds up the paths that the messages of {@code tutti conform --memory device} took. Every path
 * gives the same data, so nothing else would show that one never ran.
 */
public final class PathCounts {
  private static final String PREFIX = "conform: path ";
  private static final Pattern LINE = Pattern.compile(PREFIX + "([A-Z]+) (\\d+)");

  private final Map<Route.Path, Long> totals = new ConcurrentHashMap<>();

  /** Starts with no messages. */
  public PathCounts() {}

  /** Prints a rank's counts, for {@link #take}. */
  static void print(Gpu gpu) {
    for (Route.Path path : Route.Path.values()) {
      if (gpu.messagesOn(path) > 0) {
        System.out.println(PREFIX + path.name() + " " + gpu.messagesOn(path));
      }
    }
  }

  /** Says whether a line of the ranks' output was a count. */
  public boolean take(String line) {
    Matcher count = LINE.matcher(line);
    if (count.matches()) {
      totals.merge(Route.Path.valueOf(count.group(1)), Long.parseLong(count.group(2)), Long::sum);
    }
    return count.matches();
  }

  @Override
  public String toString() {
    String counts =
        Arrays.stream(Route.Path.values())
            .map(path -> path + " " + totals.getOrDefault(path, 0L))
            .collect(joining(", ", "Large messages on each path: ", "."));
    return totals.size() == Route.Path.values().length
        ? counts
        : counts + " A path with 0 was not checked; tutti doctor says which ones work here.";
  }
}
