package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.log.EventLog.Entry;
import dev.tutti.simulator.outcome.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares two traced runs of one schedule, which differ only if the program does. */
final class Divergence {
  private Divergence() {}

  /** The first call that differs, or else a different outcome. */
  static Optional<Problem> inCalls(SearchRun first, SearchRun second) {
    List<Entry> a = first.simulation().log.entries;
    List<Entry> b = second.simulation().log.entries;
    int same = 0;
    while (same < a.size() && same < b.size() && isSame(a.get(same), b.get(same))) {
      same++;
    }
    if (same < a.size() || same < b.size()) {
      Site[] sites =
          Stream.concat(a.stream().skip(same).limit(1), b.stream().skip(same).limit(1))
              .map(entry -> new Site(entry.rank, entry.sourceLine))
              .distinct()
              .toArray(Site[]::new);
      return found(
          "after %d equal calls,\n  in one run %s\n  in another %s"
              .formatted(same, describe(a, same), describe(b, same)),
          sites);
    }
    if (!first.problem().map(Problem::kind).equals(second.problem().map(Problem::kind))) {
      Problem problem = first.problem().or(second::problem).orElseThrow();
      return found(
          "after the same calls, only one run ends like this:\n  " + problem.description(),
          problem.sites().toArray(Site[]::new));
    }
    return Optional.empty();
  }

  /** For runs with the same calls: the first that is given other data. */
  static Optional<String> inData(SearchRun first, SearchRun second) {
    List<Entry> a = first.simulation().log.entries;
    List<Entry> b = second.simulation().log.entries;
    for (int i = 0; i < a.size(); i++) {
      if (a.get(i).inputHash != b.get(i).inputHash) {
        return Optional.of(
            "The program is nondeterministic in its data, first where " + describe(a, i) + ".");
      }
    }
    return Optional.empty();
  }

  private static Optional<Problem> found(String detail, Site[] sites) {
    return Optional.of(
        Problem.found(
            Finding.Kind.NONDETERMINISTIC,
            "the same schedule does not give the same run: " + detail,
            sites));
  }

  private static boolean isSame(Entry one, Entry other) {
    return one.rank == other.rank
        && one.text.equals(other.text)
        && one.sourceLine.equals(other.sourceLine);
  }

  private static String describe(List<Entry> entries, int index) {
    if (index >= entries.size()) {
      return "no further call follows";
    }
    Entry entry = entries.get(index);
    return "rank %d calls %s at %s".formatted(entry.rank, entry.text, entry.sourceLine);
  }
}
