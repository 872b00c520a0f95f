package dev.tutti.bench.report;

import dev.tutti.bench.report.Comparison.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The programs of {@code bench/programs} against their C twins. A cell's operation is a mix and a
 * quantity, as in {@code solver-wall}, and its size is a number of steps.
 */
record WholePrograms(Part part) {
  static final List<String> MIXES = List.of("solver", "particle", "task", "mesh");
  static final Program C = new Program("openmpi", "C Open MPI");
  static final Program DEFAULTS = new Program("run", "`tutti run`");
  static final Program OWN_OPTION = new Program("option", "`tutti run -J-Xmx1g`");
  static final Program MPIRUN = new Program("mpirun", "`mpirun java`");
  static final Program ON_MPI = new Program("mpi", "`tutti run -t mpi`");

  private static final String ELAPSED = "-elapsed";
  private static final String WALL = "-wall";
  private static final String JIT = "-jit";
  private static final String TIMELINE = "-timeline";

  /** The mean time of the steps after the point before, up to this one. */
  record Point(int step, Ratio microseconds) {}

  static boolean measures(String operation) {
    return MIXES.stream().anyMatch(mix -> operation.startsWith(mix + "-"));
  }

  static String inWords(int steps) {
    return String.format(Locale.ROOT, "%,d steps", steps);
  }

  /** The ways of starting Tutti that were measured. */
  List<Program> ways() {
    return List.of(DEFAULTS, OWN_OPTION, MPIRUN, ON_MPI).stream()
        .filter(way -> !against(way).cells().isEmpty())
        .toList();
  }

  /** The ratio of the times from the first call. */
  Optional<Ratio> ratio(Program way, String mix, int steps) {
    return against(way).ratio(new Cell(mix + ELAPSED, steps));
  }

  Optional<Ratio> jitSeconds(Program way, String mix, int steps) {
    List<Double> seconds = seconds(new Cell(mix + JIT, steps), way);
    return seconds.isEmpty() ? Optional.empty() : Optional.of(Ratio.medianOf(seconds));
  }

  List<Point> timePerStep(Program way, String mix) {
    List<Point> points = new ArrayList<>();
    Cell before = new Cell(mix + TIMELINE, 0);
    for (int step : stepCounts(way, mix + TIMELINE)) {
      Cell cell = new Cell(mix + TIMELINE, step);
      List<Double> starts = part.times(before, way.key());
      List<Double> ends = part.times(cell, way.key());
      int steps = step - before.size();
      List<Double> means =
          IntStream.range(0, ends.size())
              .mapToObj(i -> (ends.get(i) - (starts.isEmpty() ? 0 : starts.get(i))) / steps)
              .toList();
      points.add(new Point(step, Ratio.medianOf(means)));
      before = cell;
    }
    return points;
  }

  Table table(Program way) {
    Table table =
        new Table(
            List.of(
                "Program",
                "From the first call, s",
                "C, s",
                "Ratio",
                "Range",
                "Whole job, s",
                "C, s",
                "Ratio",
                "Range",
                "JIT, s"));
    for (String mix : MIXES) {
      for (int steps : stepCounts(way, mix + ELAPSED)) {
        List<String> row = new ArrayList<>(List.of(mix + ", " + inWords(steps)));
        row.addAll(columns(way, new Cell(mix + ELAPSED, steps)));
        row.addAll(columns(way, new Cell(mix + WALL, steps)));
        row.add(jitSeconds(way, mix, steps).map(jit -> Ratio.format(jit.value())).orElse(""));
        table.add(row);
      }
    }
    return table;
  }

  private List<String> columns(Program way, Cell cell) {
    Ratio ratio =
        against(way)
            .ratio(cell)
            .orElseThrow(() -> new IllegalArgumentException(cell + " has no pair of measurements"));
    return List.of(
        Ratio.format(Ratio.median(seconds(cell, way))),
        Ratio.format(Ratio.median(seconds(cell, C))),
        Ratio.format(ratio.value()),
        ratio.range());
  }

  private Comparison against(Program way) {
    return new Comparison(way.label(), part, way, List.of(C));
  }

  private List<Integer> stepCounts(Program way, String operation) {
    return part.cellsOf(way.key()).stream()
        .filter(cell -> cell.operation().equals(operation))
        .map(Cell::size)
        .sorted()
        .toList();
  }

  private List<Double> seconds(Cell cell, Program way) {
    return part.times(cell, way.key()).stream().map(microseconds -> microseconds / 1e6).toList();
  }
}
