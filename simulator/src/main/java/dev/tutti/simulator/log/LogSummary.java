package dev.tutti.simulator.log;

import java.util.ArrayList;
import java.util.List;

/** Tells a traced run briefly: its departures from the plain schedule, and its last calls. */
public final class LogSummary {
  private static final int LAST_CALLS = 12;
  private static final int MOST_DEPARTURES = 12;

  private LogSummary() {}

  public static List<String> of(EventLog log) {
    List<String> lines = new ArrayList<>();
    int firstShown = Math.max(0, log.entries.size() - LAST_CALLS);
    int told = 0;
    for (EventLog.Departure departure :
        log.departures.subList(0, Math.min(log.departures.size(), MOST_DEPARTURES))) {
      // The call before a departure is shown however early it is, as it is often the one concerned.
      tell(log, told, Math.min(firstShown, departure.position() - 1), departure.position(), lines);
      told = departure.position();
      lines.add("* " + departure.text());
    }
    if (log.departures.size() > MOST_DEPARTURES) {
      lines.add("* ... and " + (log.departures.size() - MOST_DEPARTURES) + " more such steps");
    }
    tell(log, told, firstShown, log.entries.size(), lines);
    return lines;
  }

  private static void tell(EventLog log, int from, int firstShown, int to, List<String> lines) {
    if (firstShown > from) {
      lines.add("  ... " + (firstShown - from) + (firstShown - from == 1 ? " call" : " calls"));
    }
    for (EventLog.Entry call : log.entries.subList(Math.max(from, firstShown), to)) {
      String place = call.sourceLine.substring(call.sourceLine.indexOf('(') + 1).replace(")", "");
      lines.add(
          "  rank %d %s %s at %s%s"
              .formatted(
                  call.rank,
                  call.isAsync ? "starts" : "calls",
                  call.text,
                  place,
                  call.matched < 0 ? "" : ", which matches rank " + call.matched));
    }
  }
}
