package dev.tutti.cli.options;

import dev.tutti.launcher.LaunchException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time the way people type it. A bare number is seconds. */
public final class Times {
  private static final Pattern TIME = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)\\s*([a-z]*)");

  private Times() {}

  public static Duration parse(String option, String text) {
    Matcher parts = TIME.matcher(text.strip().toLowerCase(Locale.ROOT));
    long unitMillis =
        switch (parts.matches() ? parts.group(2) : "?") {
          case "ms" -> 1;
          case "", "s", "sec", "secs", "second", "seconds" -> 1000;
          case "m", "min", "mins", "minute", "minutes" -> 60_000;
          case "h", "hour", "hours" -> 3_600_000;
          default ->
              throw new LaunchException(
                  "%s: '%s' is not a time such as 90, 500ms, 1.5s, 10m or 2h"
                      .formatted(option, text));
        };
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * (double) unitMillis));
  }
}
