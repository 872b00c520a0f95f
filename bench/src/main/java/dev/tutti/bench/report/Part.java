package dev.tutti.bench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The times from one part of {@code scripts/compare}. Its file has notes that start with {@code #},
 * and lines of pair, program, operation, size and microseconds.
 */
final class Part {
  private static final String MEASUREMENT =
      "\\d{1,4} [a-z-]+ [a-z-]+ \\d{1,9} (?=.*[1-9])\\d+(\\.\\d+)?";

  private final List<String> notes = new ArrayList<>();
  private final Map<Cell, Map<String, List<Double>>> times = new LinkedHashMap<>();

  Part(String name, List<String> lines) {
    int pairs = 0;
    for (String line : lines) {
      if (line.startsWith("# ")) {
        notes.add(line.substring(2));
        continue;
      }
      if (!line.matches(MEASUREMENT)) {
        throw new IllegalArgumentException("%s: '%s' is not a measurement".formatted(name, line));
      }
      List<String> words = List.of(line.split(" "));
      List<Double> series =
          times
              .computeIfAbsent(
                  new Cell(words.get(2), Integer.parseInt(words.get(3))),
                  _ -> new LinkedHashMap<>())
              .computeIfAbsent(words.get(1), _ -> new ArrayList<>());
      series.add(Double.parseDouble(words.get(4)));
      pairs = Integer.parseInt(words.get(0));
      // A launcher with the wrong library starts jobs of one rank, and each of them prints.
      if (series.size() != pairs) {
        throw new IllegalArgumentException(
            "%s: '%s' is measurement %d of its cell".formatted(name, line, series.size()));
      }
    }
    requireLength(name, pairs);
  }

  private void requireLength(String name, int pairs) {
    times.forEach((cell, programs) ->
        programs.forEach((program, series) -> {
          if (series.size() != pairs) {
            throw new IllegalArgumentException(
                "%s: %s has %d of %d measurements of %s"
                    .formatted(name, program, series.size(), pairs, cell));
          }
        }));
  }

  List<String> notes() {
    return notes;
  }

  List<Cell> cellsOf(String program) {
    return times.keySet().stream().filter(cell -> !times(cell, program).isEmpty()).toList();
  }

  /** In the order of the pairs, or empty if the program did not measure the cell. */
  List<Double> times(Cell cell, String program) {
    return Objects.requireNonNullElse(
        times.getOrDefault(cell, Map.of()).get(program), List.<Double>of());
  }
}
