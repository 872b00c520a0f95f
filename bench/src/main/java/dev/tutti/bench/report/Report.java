package dev.tutti.bench.report;

import static java.util.stream.Collectors.joining;

import dev.tutti.bench.report.Comparison.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns the times that {@code scripts/compare} left in a folder into {@code report.md}, {@code
 * chart.svg} and {@code steps.svg} there. The script runs it from source, so this package uses only
 * the JDK.
 */
public final class Report {
  private Report() {}

  /** Takes the folder, and prints the report too. */
  public static void main(String[] args) throws IOException {
    try {
      System.out.print(write(Path.of(args[0])));
    } catch (IllegalArgumentException e) {
      System.err.println("compare: " + e.getMessage());
      System.exit(1);
    }
  }

  static String write(Path folder) throws IOException {
    Results results = Results.of(name -> read(folder.resolve(name + ".txt")));
    List<Comparison> measured = results.measured();
    WholePrograms programs = results.programs();
    if (measured.isEmpty() && programs.ways().isEmpty()) {
      throw new IllegalArgumentException(folder + " holds no measurements");
    }
    StringBuilder text = new StringBuilder("# Tutti against native MPI\n\n");
    text.append(
        Stream.concat(Stream.of(programs.part()), measured.stream().map(Comparison::part))
            .flatMap(part -> part.notes().stream())
            .distinct()
            .collect(joining("; ", "", ".\n")));
    text.append(
        "Each ratio is Tutti's time over the faster peer's, as the median of paired runs.\n");
    text.append("\n## Targets\n\n").append(Targets.of(results));
    for (Program way : programs.ways()) {
      text.append("\n## Whole programs under ").append(way.label()).append(", against C\n\n");
      text.append(programs.table(way));
    }
    for (Comparison comparison : measured) {
      text.append("\n## ").append(comparison.title()).append("\n\n").append(comparison.table());
    }
    Files.writeString(folder.resolve("report.md"), text);
    if (measured.contains(results.heap()) || measured.contains(results.shared())) {
      Files.writeString(folder.resolve("chart.svg"), Chart.of(results.heap(), results.shared()));
    }
    if (programs.ways().contains(WholePrograms.DEFAULTS)) {
      Files.writeString(folder.resolve("steps.svg"), StepChart.of(programs));
    }
    return text.toString();
  }

  private static Part read(Path file) {
    try {
      return new Part(file.toString(), Files.exists(file) ? Files.readAllLines(file) : List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
