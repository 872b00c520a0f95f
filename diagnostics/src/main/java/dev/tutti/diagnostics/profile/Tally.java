package dev.tutti.diagnostics.profile;

import dev.tutti.diagnostics.intercept.SourceLine;
import java.util.HashMap;
import java.util.Map;

/** Adds up one kind of call, or one region. */
final class Tally {
  // Finding a source line is slow. So it is done once in so much of the tally's time, or in a part
  // of all its time so far if that is more.
  private static final long LEAST_NANOS_PER_LINE = 2_000_000;
  private static final long LINES_PER_TOTAL = 8;

  /** Programs may make names up as they go. */
  private static final int MOST_NAMES = 500;

  private static final String OTHERS = "(other names)";

  private final String name;
  private final Map<String, Long> nanosByLine = new HashMap<>();
  long count;
  long bytes;
  long nanosInTutti;
  private long nanos;
  private long nanosWithoutLine;

  Tally(String name) {
    this.name = name;
  }

  static Tally in(Map<String, Tally> table, String name) {
    Tally known = table.get(name);
    return known != null
        ? known
        : table.computeIfAbsent(table.size() < MOST_NAMES ? name : OTHERS, Tally::new);
  }

  /** A longer call is likelier to be the one whose line is looked up, so the estimate is fair. */
  void addTime(long time) {
    nanos += time;
    nanosWithoutLine += time;
    if (nanosWithoutLine >= Math.max(LEAST_NANOS_PER_LINE, nanos / LINES_PER_TOTAL)) {
      nanosByLine.merge(SourceLine.ofCaller(), nanosWithoutLine, Long::sum);
      nanosWithoutLine = 0;
    }
  }

  RankProfile.Cost cost() {
    return new RankProfile.Cost(name, count, bytes, nanos, nanosInTutti, Map.copyOf(nanosByLine));
  }
}
