package dev.tutti.simulator.log;

import java.util.ArrayList;
import java.util.List;

/** Tells a traced run briefly: its departures from the plain schedule, and its last calls. */
public final class LogSummary {
  static final int LAST_CALLS = 12;
  private static final int MOST_DEPARTURES = 12;

  private final EventLog log;
  private final List<String> lines = new ArrayList<>();
  private long told;

  private LogSummary(EventLog log) {
    this.log = log;
  }

  public static List<String> of(EventLog log) {
    LogSummary story = new LogSummary(log);
    long firstShown = log.calls - LAST_CALLS;
    for (EventLog.Departure departure :
        log.departures.subList(0, Math.min(log.departures.size(), MOST_DEPARTURES))) {
      // The call before a departure is shown however early it is, as it is often the one concerned.
      story.tell(Math.min(firstShown, departure.position() - 1), departure.position());
      story.lines.add("* " + departure.text());
    }
    if (log.departures.size() > MOST_DEPARTURES) {
      story.lines.add(
          "* ... and " + (log.departures.size() - MOST_DEPARTURES) + " more such steps");
    }
    story.tell(firstShown, log.calls);
    return story.lines;
  }

  private void tell(long firstShown, long end) {
    for (long position = Math.max(told, firstShown); position < end; position++) {
      EventLog.Entry call = log.entryAt(position);
      if (call != null) {
        skipTo(position);
        told++;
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
    skipTo(end);
  }

  private void skipTo(long position) {
    if (position > told) {
      lines.add("  ... " + (position - told) + (position - told == 1 ? " call" : " calls"));
      told = position;
    }
  }
}
