package dev.tutti.diagnostics.profile;

import static java.util.stream.Collectors.joining;

import dev.tutti.diagnostics.profile.RankProfile.Cost;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The ranks' measurements as tables of text, for the terminal and the page alike. */
record JobProfile(List<RankProfile> ranks) {
  /**
   * The first row has the headings. The first and the last column are words, and the rest figures.
   */
  record Table(List<List<String>> rows) {}

  String title() {
    return "profile of %d %s over %s"
        .formatted(
            ranks.size(),
            ranks.size() == 1 ? "rank" : "ranks",
            time((double) ranks.stream().mapToLong(RankProfile::nanos).max().orElseThrow()));
  }

  /** Each list is cut to so many rows. */
  List<Table> tables(int mostRows) {
    List<Table> tables = new ArrayList<>(List.of(overview()));
    tables.add(costs("Calls", RankProfile::calls, mostRows, false));
    tables.add(costs("Regions", RankProfile::regions, mostRows, true));
    tables.add(lateRanks(mostRows));
    tables.removeIf(table -> table.rows.size() == 1);
    return tables;
  }

  /** The bytes that each block of ranks sent to each. */
  long[][] traffic() {
    int blocks = ranks.getFirst().bytesSent().length;
    long[][] bytes = new long[blocks][blocks];
    for (int rank = 0; rank < ranks.size(); rank++) {
      for (int to = 0; to < blocks; to++) {
        bytes[rank / RankProfile.ranksPerBlock(ranks.size())][to] +=
            ranks.get(rank).bytesSent()[to];
      }
    }
    return bytes;
  }

  private Table overview() {
    return new Table(
        List.of(
            List.of("Time", "a rank", "share", "range"),
            spread("computing", rank -> rank.nanos() - rank.nanosInTutti()),
            spread("in Tutti", RankProfile::nanosInTutti)));
  }

  private List<String> spread(String name, ToLongFunction<RankProfile> nanos) {
    long[] all = ranks.stream().mapToLong(nanos).toArray();
    List<Integer> order =
        IntStream.range(0, all.length)
            .boxed()
            .sorted(Comparator.comparingLong(rank -> all[rank]))
            .toList();
    double sum = (double) Arrays.stream(all).sum();
    return List.of(
        name,
        time(sum / all.length),
        share(sum),
        "from %s on rank %d to %s on rank %d"
            .formatted(
                time((double) all[order.getFirst()]),
                order.getFirst(),
                time((double) all[order.getLast()]),
                order.getLast()));
  }

  private Table costs(
      String heading, Function<RankProfile, List<Cost>> costs, int mostRows, boolean areRegions) {
    Map<String, Cost> byName = new TreeMap<>();
    ranks.forEach(
        rank -> costs.apply(rank).forEach(cost -> byName.merge(cost.name(), cost, Cost::plus)));
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        row(areRegions, heading, "a rank", "share", "in Tutti", "count", "bytes", "mostly at"));
    byName.values().stream()
        .sorted(Comparator.comparingLong(Cost::nanos).reversed())
        .limit(mostRows)
        .forEach(cost ->
            rows.add(
                row(
                    areRegions,
                    cost.name(),
                    time((double) cost.nanos() / ranks.size()),
                    share((double) cost.nanos()),
                    time((double) cost.nanosInTutti() / ranks.size()),
                    String.format(Locale.ROOT, "%,d", cost.count()),
                    size(cost.bytes()),
                    lines(cost.nanosByLine()))));
    return new Table(rows);
  }

  /** A call's time is all in Tutti, so it needs no fourth column. */
  private static List<String> row(boolean isWhole, String... cells) {
    return IntStream.range(0, cells.length)
        .filter(i -> isWhole || i != 3)
        .mapToObj(i -> cells[i])
        .toList();
  }

  private static String lines(Map<String, Long> nanosByLine) {
    long total = nanosByLine.values().stream().mapToLong(Long::longValue).sum();
    List<Map.Entry<String, Long>> large =
        nanosByLine.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList();
    return IntStream.range(0, Math.min(3, large.size()))
        .filter(i -> i == 0 || large.get(i).getValue() > total / 5)
        .mapToObj(i -> large.get(i).getKey().replaceAll(".*\\(|\\)", ""))
        .collect(joining(", "));
  }

  private Table lateRanks(int mostRows) {
    double[] nanos = Lateness.nanosByCulprit(ranks.stream().map(RankProfile::samples).toList());
    double sum = Arrays.stream(nanos).sum();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Waiting for a late rank", "a rank", "share", ""));
    if (ranks.size() > 1) {
      rows.add(List.of("in all", time(sum / ranks.size()), share(sum), ""));
    }
    IntStream.range(0, nanos.length)
        .boxed()
        .filter(rank -> nanos[rank] > sum / 100)
        .sorted(Comparator.comparingDouble(rank -> -nanos[rank]))
        .limit(mostRows / 2)
        .forEach(rank ->
            rows.add(
                List.of(
                    "for rank " + rank, time(nanos[rank] / ranks.size()), share(nanos[rank]), "")));
    return new Table(rows);
  }

  /** Of all ranks' time together. */
  private String share(double nanos) {
    return Math.round(100 * nanos / (double) ranks.stream().mapToLong(RankProfile::nanos).sum())
        + "%";
  }

  private static String time(double nanos) {
    return nanos >= 1e9
        ? String.format(Locale.ROOT, "%.2f s", nanos / 1e9)
        : String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
  }

  static String size(long bytes) {
    int power = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT,
            "%.1f %ciB",
            (double) bytes / (double) (1L << (10 * power)),
            "KMGTPE".charAt(power - 1));
  }
}
