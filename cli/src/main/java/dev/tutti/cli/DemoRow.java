package dev.tutti.cli;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** One transport's line in the demo's table. */
record DemoRow(
    String transport,
    int status,
    boolean verified,
    String digest,
    Duration wallTime,
    String sortTime) {
  static final String HEADING =
      columns("transport", "verified", "digest", "wall time", "sort time");

  /** Reads what the integer sort printed. */
  static DemoRow of(String transport, int status, String output, Duration wallTime) {
    boolean verified = status == 0 && field(output, "verified:").equals("yes");
    return new DemoRow(
        transport, status, verified, field(output, "digest:"), wallTime, field(output, "time:"));
  }

  static boolean agree(List<DemoRow> rows) {
    return rows.stream().allMatch(row -> row.verified && row.digest.equals(rows.getFirst().digest));
  }

  String line() {
    String seconds = String.format(Locale.ROOT, "%.2f s", wallTime.toMillis() / 1000.0);
    return columns(transport, verified ? "yes" : "no", digest, seconds, sortTime);
  }

  private static String columns(
      String transport, String verified, String digest, String wallTime, String sortTime) {
    return "%-9s  %-8s  %-16s  %9s  %s".formatted(transport, verified, digest, wallTime, sortTime);
  }

  private static String field(String output, String name) {
    return output
        .lines()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(name.length()).strip())
        .findFirst()
        .orElse("-");
  }
}
