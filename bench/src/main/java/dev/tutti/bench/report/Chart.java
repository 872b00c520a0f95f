package dev.tutti.bench.report;

import dev.tutti.bench.report.Svg.Pen;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Draws each cell's ratios against C as an SVG: a mark at the median, and a line for the range. */
final class Chart {
  private static final int LEFT = 150;
  private static final int RIGHT = 640;
  private static final int TOP = 100;
  private static final int ROW = 22;
  private static final int GROUP_GAP = 8;

  private record Series(String name, Comparison data, Pen pen, int lane) {}

  private final Svg svg;
  private final List<Series> series;
  private final List<Cell> cells;
  private final int bottom;
  private final int lowestPower;
  private final int highestPower;

  private Chart(Comparison heap, Comparison shared) {
    series =
        Stream.of(
                new Series("heap", heap, Pen.BLUE, 0), new Series("shared", shared, Pen.ORANGE, 1))
            .filter(one -> !one.data().cells().isEmpty())
            .toList();
    cells = series.stream().flatMap(one -> one.data().cells().stream()).distinct().toList();
    double lowest = 0.5;
    double highest = 2;
    for (Series one : series) {
      for (Cell cell : one.data().cells()) {
        Ratio ratio = one.data().ratio(cell).orElseThrow();
        lowest = Math.min(lowest, ratio.lowest());
        highest = Math.max(highest, ratio.highest());
      }
    }
    lowestPower = (int) Math.floor(log2(lowest));
    highestPower = (int) Math.ceil(log2(highest));
    long groups = cells.stream().map(Cell::operation).distinct().count();
    bottom = TOP + ROW * cells.size() + GROUP_GAP * (int) groups;
    svg =
        new Svg(
            bottom + 48,
            "Tutti's time over that of the faster of C Open MPI and C MPICH",
            "Two ranks on shm. Marks are the medians of paired runs, and lines their range.");
  }

  static String of(Comparison heap, Comparison shared) {
    return new Chart(heap, shared).draw();
  }

  private String draw() {
    drawAxis();
    series.forEach(this::drawKey);
    int y = TOP - ROW / 2;
    String operation = "";
    for (Cell cell : cells) {
      y += cell.operation().equals(operation) ? ROW : ROW + GROUP_GAP;
      operation = cell.operation();
      drawRow(cell, y - GROUP_GAP / 2);
    }
    return svg.toString();
  }

  private void drawAxis() {
    svg.add(
        "<rect x='%d' y='%d' width='%.1f' height='%d' fill='#f1f7f1'/>",
        LEFT, TOP, x(1) - LEFT, bottom - TOP);
    for (int power = lowestPower; power <= highestPower; power++) {
      double x = x(Math.scalb(1.0, power));
      String label = power < 0 ? "1/" + (1L << -power) : String.valueOf(1L << power);
      svg.add("<path d='M%.1f %dV%d' stroke='%s'/>", x, TOP, bottom, power == 0 ? "#222" : "#ddd");
      svg.add("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x, bottom + 16, label);
    }
    svg.add(
        "<text x='%.1f' y='%d' text-anchor='end'>← Tutti is faster</text>", x(1) - 8, bottom + 36);
    svg.add("<text x='%.1f' y='%d'>C is faster →</text>", x(1) + 8, bottom + 36);
  }

  private void drawKey(Series one) {
    String mean =
        one.data()
            .geometricMean(Cell.BASELINE)
            .map(ratio -> ", geometric mean " + Ratio.format(ratio.value()))
            .orElse("");
    svg.key(
        one.pen(),
        20 + 270 * one.lane(),
        (one.lane() == 0 ? "Heap arrays" : "Shared memory") + mean);
    figure(one, TOP - 4, one.name());
  }

  private void drawRow(Cell cell, int y) {
    svg.add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 10, y + 4, cell);
    for (Series one : series) {
      one.data().ratio(cell).ifPresent(ratio -> drawRatio(one, ratio, y));
    }
  }

  private void drawRatio(Series one, Ratio ratio, int y) {
    int lane = y - 4 + 8 * one.lane();
    svg.range(one.pen(), x(ratio.lowest()), lane, x(ratio.highest()), lane);
    svg.mark(one.pen(), x(ratio.value()), lane);
    figure(one, y + 4, String.format(Locale.ROOT, "%.2f", ratio.value()));
  }

  private void figure(Series one, int y, String text) {
    svg.add(
        "<text x='%d' y='%d' text-anchor='end' fill='%s'>%s</text>",
        RIGHT + 48 + 56 * one.lane(), y, one.pen().colour, text);
  }

  private double x(double ratio) {
    return LEFT + (RIGHT - LEFT) * (log2(ratio) - lowestPower) / (highestPower - lowestPower);
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
