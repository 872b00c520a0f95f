package dev.tutti.bench.report;

import static dev.tutti.bench.report.WholePrograms.C;
import static dev.tutti.bench.report.WholePrograms.DEFAULTS;
import static java.util.stream.Collectors.joining;

import dev.tutti.bench.report.Svg.Pen;
import dev.tutti.bench.report.WholePrograms.Point;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Draws time per step against step number, with a panel for each mix on the same log-log axes. */
final class StepChart {
  private static final int LEFT = 68;
  private static final int TOP = 112;
  private static final int PANEL_WIDTH = 296;
  private static final int PANEL_HEIGHT = 180;
  private static final int COLUMN = 372;
  private static final int ROW = 256;

  // A coarse clock can give a short stretch no time at all, which has no logarithm.
  private static final double LEAST_MICROSECONDS = 0.01;

  private record Panel(String mix, List<Point> ours, List<Point> theirs) {}

  private final List<Panel> panels;
  private final Svg svg;
  private final int stepPower;
  private final int lowestPower;
  private final int highestPower;

  private StepChart(WholePrograms programs) {
    panels =
        WholePrograms.MIXES.stream()
            .map(mix ->
                new Panel(mix, programs.timePerStep(DEFAULTS, mix), programs.timePerStep(C, mix)))
            .filter(panel -> !panel.ours().isEmpty())
            .toList();
    int steps = 10;
    double lowest = 0;
    double highest = 1;
    for (Panel panel : panels) {
      for (Point point : Stream.concat(panel.ours().stream(), panel.theirs().stream()).toList()) {
        steps = Math.max(steps, point.step());
        lowest = Math.min(lowest, power(point.microseconds().lowest()));
        highest = Math.max(highest, power(point.microseconds().highest()));
      }
    }
    stepPower = (int) Math.ceil(Math.log10(steps));
    lowestPower = (int) Math.floor(lowest);
    highestPower = (int) Math.ceil(highest);
    svg =
        new Svg(
            TOP + ROW * Math.ceilDiv(panels.size(), 2) - 28,
            "Time per step of whole programs, from their first call",
            "Two ranks. A mark is the mean time of the steps since the last mark: the median of the runs, with their range.");
  }

  static String of(WholePrograms programs) {
    return new StepChart(programs).draw();
  }

  private String draw() {
    svg.key(Pen.BLUE, 20, "Tutti");
    svg.key(Pen.ORANGE, 100, C.label());
    for (int i = 0; i < panels.size(); i++) {
      Panel panel = panels.get(i);
      svg.add("<g transform='translate(%d %d)'>", LEFT + COLUMN * (i % 2), TOP + ROW * (i / 2));
      svg.add("<text y='-10' font-weight='600'>%s</text>", panel.mix());
      drawAxes();
      drawCurve(Pen.ORANGE, panel.theirs());
      drawCurve(Pen.BLUE, panel.ours());
      svg.add("</g>");
    }
    return svg.toString();
  }

  private void drawAxes() {
    for (int power = 0; power <= stepPower; power++) {
      double x = x(Math.pow(10, power));
      svg.add("<path d='M%.1f 0V%d' stroke='#ddd'/>", x, PANEL_HEIGHT);
      svg.add(
          "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>",
          x, PANEL_HEIGHT + 16, label(power, List.of("", "k", "M", "G")));
    }
    svg.add(
        "<text x='%d' y='%d' text-anchor='middle' fill='#555'>Step</text>",
        PANEL_WIDTH / 2, PANEL_HEIGHT + 34);
    for (int power = lowestPower; power <= highestPower; power++) {
      double y = y(Math.pow(10, power));
      svg.add("<path d='M0 %.1fH%d' stroke='#ddd'/>", y, PANEL_WIDTH);
      svg.add(
          "<text x='-8' y='%.1f' text-anchor='end'>%s</text>",
          y + 4, label(power + 3, List.of(" ns", " µs", " ms", " s")));
    }
  }

  private void drawCurve(Pen pen, List<Point> points) {
    svg.add(
        "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5'/>",
        points.stream()
            .map(point ->
                String.format(
                    Locale.ROOT, "%.1f,%.1f", x(point.step()), y(point.microseconds().value())))
            .collect(joining(" ")),
        pen.colour);
    for (Point point : points) {
      double x = x(point.step());
      Ratio time = point.microseconds();
      svg.range(pen, x, y(time.lowest()), x, y(time.highest()));
      svg.mark(pen, x, y(time.value()));
    }
  }

  /** A power of ten, in units that are a thousand times apart. */
  private static String label(int power, List<String> units) {
    int unit = Math.min(power / 3, units.size() - 1);
    return "1" + "0".repeat(power - 3 * unit) + units.get(unit);
  }

  private double x(double step) {
    return PANEL_WIDTH * Math.log10(step) / stepPower;
  }

  private double y(double microseconds) {
    return PANEL_HEIGHT * (highestPower - power(microseconds)) / (highestPower - lowestPower);
  }

  private static double power(double microseconds) {
    return Math.log10(Math.max(microseconds, LEAST_MICROSECONDS));
  }
}
