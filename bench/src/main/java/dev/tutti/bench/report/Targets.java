package dev.tutti.bench.report;

import static dev.tutti.bench.report.WholePrograms.DEFAULTS;
import static dev.tutti.bench.report.WholePrograms.MPIRUN;
import static dev.tutti.bench.report.WholePrograms.OWN_OPTION;

import dev.tutti.bench.report.Comparison.Program;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The table of targets, each met or missed. */
final class Targets {
  private static final int LEAST_PAIRS = 5;
  private static final List<Cell> LONG_SUMS =
      List.of(new Cell("allreduce", 1 << 20), new Cell("allreduce", 16 << 20));

  private final Table table = new Table(List.of("Case", "At most", "Measured", "Range", "Result"));

  private Targets() {}

  static Table of(Results results) {
    Targets targets = new Targets();
    targets.addPrograms(results.programs());
    String mean = "Geometric mean of 21 cells, ";
    targets.add(mean + "heap arrays", 0.6, results.heap().geometricMean(Cell.BASELINE));
    targets.add(mean + "shared memory", 0.45, results.shared().geometricMean(Cell.BASELINE));
    targets.addWorst("Worst cell, heap arrays", 1.15, Cell.BASELINE, results.heap()::ratio);
    targets.addWorst("Worst cell, shared memory", 1.15, Cell.BASELINE, results.shared()::ratio);
    targets.add(mean + "mpi on one host", 0.8, results.mpi().geometricMean(Cell.BASELINE));
    targets.add(
        "solver on mpi, 1,000,000 steps",
        0.8,
        results.programs().ratio(WholePrograms.ON_MPI, "solver", 1_000_000));
    targets.add(mean + "mpi over TCP", 1.1, results.tcp().geometricMean(Cell.BASELINE));
    targets.addWorst("Worst cell, mpi over TCP", 1.4, Cell.BASELINE, results.tcp()::ratio);
    targets.addEach("Over 1 Gbit/s", 1.0, results.gigabit(), results.gigabit().cells());
    targets.addEach("Shared memory", 0.33, results.shared(), LONG_SUMS);
    targets.addEach("Heap arrays against the Java bindings", 0.125, results.arrays(), LONG_SUMS);
    targets.addEach(
        "8 ranks against Open MPI",
        1.0,
        results.crowd(),
        List.of(Cell.BARRIER, new Cell("allreduce", 8)));
    targets.add(
        "Starting and ending 4 ranks, against the Java bindings",
        1.0,
        results.startup().ratio(new Cell("startup", 0)));
    results.dialectCosts().forEach(each -> targets.addWorstCell(each, 1.15));
    results.dialectGains().forEach(each -> targets.addWorstCell(each, 1.0));
    return targets.table;
  }

  private void addPrograms(WholePrograms programs) {
    addWorstMix(programs, DEFAULTS, 10_000, 5);
    addWorstMix(programs, DEFAULTS, 100_000, 1.5);
    addWorstMix(programs, DEFAULTS, 1_000_000, 0.7);
    for (Program way : List.of(OWN_OPTION, MPIRUN)) {
      addWorstMix(programs, way, 10_000, 10);
      addWorstMix(programs, way, 100_000, 3);
    }
    add(
        "Seconds of JIT time in a rank of solver",
        0.6,
        programs.jitSeconds(DEFAULTS, "solver", 1_000_000));
  }

  private void addWorstMix(WholePrograms programs, Program way, int steps, double most) {
    String name = "Worst program, %s under %s".formatted(WholePrograms.inWords(steps), way.label());
    addWorst(name, most, WholePrograms.MIXES, mix -> programs.ratio(way, mix, steps));
  }

  /** The worst is unknown until every case has been measured. */
  private <T> void addWorst(
      String name, double most, List<T> cases, Function<T, Optional<Ratio>> ratio) {
    if (cases.stream().map(ratio).anyMatch(Optional::isEmpty)) {
      add(name, most, Optional.empty());
      return;
    }
    T worst =
        cases.stream()
            .max(Comparator.comparingDouble(one -> ratio.apply(one).orElseThrow().value()))
            .orElseThrow();
    add(name + ": " + worst, most, ratio.apply(worst));
  }

  private void addWorstCell(Comparison comparison, double most) {
    if (!comparison.cells().isEmpty()) {
      addWorst("Worst cell of " + comparison.title(), most, comparison.cells(), comparison::ratio);
    }
  }

  private void addEach(String name, double most, Comparison comparison, List<Cell> cells) {
    cells.forEach(cell -> add(name + ": " + cell, most, comparison.ratio(cell)));
  }

  private void add(String name, double most, Optional<Ratio> measured) {
    String limit = String.valueOf(most);
    table.add(
        measured
            .map(r -> List.of(name, limit, Ratio.format(r.value()), r.range(), verdict(r, most)))
            .orElse(List.of(name, limit, "", "", "not measured")));
  }

  private static String verdict(Ratio ratio, double most) {
    String verdict = ratio.value() <= most ? "met" : "**missed**";
    return ratio.pairs().size() < LEAST_PAIRS ? verdict + ", in too few pairs" : verdict;
  }
}
