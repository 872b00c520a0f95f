package dev.tutti.bench.report;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Tutti's time over a peer's, or another figure that each pair of runs gives.
 *
 * @param value the figure that counts
 * @param pairs the same figure within each pair of runs
 */
public record Ratio(double value, List<Double> pairs) {
  /** The median of the ratios of times that were measured side by side. */
  public static Ratio paired(List<Double> ours, List<Double> theirs) {
    return medianOf(
        IntStream.range(0, ours.size()).mapToObj(i -> ours.get(i) / theirs.get(i)).toList());
  }

  public static Ratio medianOf(List<Double> pairs) {
    return new Ratio(median(pairs), pairs);
  }

  static Ratio geometricMean(List<Ratio> cells) {
    return new Ratio(
        mean(cells.stream().map(Ratio::value).toList()),
        IntStream.range(0, cells.getFirst().pairs.size())
            .mapToObj(i -> mean(cells.stream().map(cell -> cell.pairs.get(i)).toList()))
            .toList());
  }

  public static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private static double mean(List<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  double lowest() {
    return pairs.stream().min(Double::compare).orElseThrow();
  }

  double highest() {
    return pairs.stream().max(Double::compare).orElseThrow();
  }

  public String range() {
    return format(lowest()) + " to " + format(highest());
  }

  /** About three significant digits, for times too. */
  public static String format(double number) {
    int decimals = number >= 100 ? 0 : number >= 10 ? 1 : number >= 0.2 ? 2 : 3;
    return String.format(Locale.ROOT, "%." + decimals + "f", number);
  }
}
