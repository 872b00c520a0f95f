package dev.tutti.simulator.log;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Call;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.trace.Trace;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What happened in a traced run. A search runs without one, and repeats what fails with one. */
public final class EventLog {
  public static final int MOST_ENTRIES = 200_000;
  private static final long MOST_BYTES_HASHED = 1 << 16;

  /** One call of a rank. */
  public static final class Entry {
    public final int rank;
    final String name;
    public final String text;
    public final String sourceLine;
    final int peer;
    final boolean isAsync;
    public final int inputHash;
    final long startNanos;
    long endNanos = -1;
    boolean isFailed;

    /** The sender that a wildcard matched, or -1. */
    int matched = -1;

    Entry(int rank, long nanos, Call call, String sourceLine) {
      this.rank = rank;
      this.sourceLine = sourceLine;
      CallType type = CallType.of(call);
      text = call.toString();
      name = type == CallType.PREPARE_ROUTINE ? text : text.substring(0, text.indexOf('('));
      boolean namesPeer =
          type != CallType.PREPARE_ROUTINE
              && !type.isCollective()
              && call.peer() >= 0
              && call.peer() < call.group().size();
      peer = namesPeer ? call.group().jobRank(call.peer()) : -1;
      isAsync = call.isAsync();
      inputHash = call.input().map(EventLog::hash).orElse(0);
      startNanos = nanos;
    }
  }

  /** A choice that the plain schedule does not make, after so many entries. */
  record Departure(long position, String text) {}

  public final List<Entry> entries = new ArrayList<>();
  final List<Departure> departures = new ArrayList<>();

  public final RegionLog regions = new RegionLog();

  /** How many entries there would be without the limit. */
  long calls;

  private final Tracing tracing;
  private final boolean on;

  // The last entries beyond the limit.
  private final List<Entry> tail = new ArrayList<>(0);
  private final List<Trace.Message> messages = new ArrayList<>();
  private final IdentityHashMap<Call, Entry> pending = new IdentityHashMap<>(0);
  private boolean truncated;

  public EventLog(Tracing tracing) {
    this.tracing = tracing;
    on = tracing != Tracing.OFF;
  }

  /** Whether source lines and texts are wanted now. */
  public boolean wantsDetails() {
    return on && (tracing == Tracing.WHOLE || calls < MOST_ENTRIES);
  }

  /** Whether it has all that a report needs. */
  public boolean isWhole() {
    return on && (tracing == Tracing.WHOLE || calls <= MOST_ENTRIES);
  }

  public boolean isOn() {
    return on;
  }

  public void started(int rank, long nanos, Call call, String sourceLine) {
    if (hasRoom(entries)) {
      entries.add(new Entry(rank, nanos, call, sourceLine));
      pending.put(call, entries.getLast());
    } else if (tracing == Tracing.WHOLE) {
      tail.add(new Entry(rank, nanos, call, sourceLine));
      pending.put(call, tail.getLast());
      if (tail.size() > LogSummary.LAST_CALLS) {
        tail.removeFirst();
      }
    }
    calls++;
  }

  @Nullable Entry entryAt(long position) {
    long inTail = position - (calls - tail.size());
    return position < entries.size()
        ? entries.get((int) position)
        : inTail >= 0 ? tail.get((int) inTail) : null;
  }

  public void completed(long nanos, Call call) {
    Entry entry = on ? pending.remove(call) : null;
    if (entry != null) {
      entry.endNanos = nanos;
      entry.isFailed = call.failure().isPresent();
      if (call.peer() == PointToPoint.ANY_SOURCE && call.status().source() >= 0) {
        entry.matched = call.group().jobRank(call.status().source());
      }
    }
  }

  public void delivered(Supplier<Trace.Message> message) {
    if (on && hasRoom(messages)) {
      messages.add(message.get());
    }
  }

  public void departure(Supplier<String> text) {
    if (on && hasRoom(departures)) {
      departures.add(new Departure(calls, text.get()));
    }
  }

  public Trace toTrace(
      int ranks, long end, @Nullable Problem problem, List<String> story, String token) {
    List<Finding.Site> sites = problem == null ? List.of() : problem.sites();
    boolean[] blamed = new boolean[entries.size()];
    // If the log is full, or the call was refused, the last call at a line is an innocent one.
    if (entries.size() < MOST_ENTRIES && problem != null && !problem.isRefusal()) {
      sites.stream()
          .filter(site -> !site.sourceLine().isEmpty())
          .forEach(site -> blame(site, blamed));
    }
    Set<Integer> involved = new LinkedHashSet<>(sites.stream().map(Finding.Site::rank).toList());
    List<Trace.Call> shown = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean isOpen = entry.endNanos < 0;
      boolean isFailed = entry.isFailed || blamed[i] || (isOpen && involved.contains(entry.rank));
      shown.add(
          new Trace.Call(
              entry.rank,
              entry.name,
              entry.text,
              entry.sourceLine,
              entry.peer,
              entry.startNanos,
              isOpen ? end : entry.endNanos,
              entry.isAsync,
              !isOpen,
              isFailed));
    }
    return new Trace(
        ranks,
        shown,
        messages,
        Optional.ofNullable(problem)
            .map(p ->
                new Trace.Failure(
                    p.kind().toString(),
                    p.description(),
                    List.copyOf(involved),
                    story,
                    token,
                    firstCause())),
        truncated || regions.isTruncated(),
        regions.toList(end));
  }

  /** The call before the first departure from the plain schedule that came after any. */
  private int firstCause() {
    return departures.stream()
        .mapToLong(departure -> departure.position - 1)
        .filter(position -> position >= 0 && position < entries.size())
        .mapToInt(Math::toIntExact)
        .findFirst()
        .orElse(-1);
  }

  /** Marks the rank's last call at the site's line. */
  private void blame(Finding.Site site, boolean[] blamed) {
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (entries.get(i).rank == site.rank()
          && entries.get(i).sourceLine.equals(site.sourceLine())) {
        blamed[i] = true;
        return;
      }
    }
  }

  private boolean hasRoom(List<?> list) {
    truncated |= list.size() >= MOST_ENTRIES;
    return list.size() < MOST_ENTRIES;
  }

  private static int hash(Span span) {
    Span start = span.slice(0, Math.min(span.length(), MOST_BYTES_HASHED / span.type().bytes()));
    return Arrays.hashCode(start.copy().segment().toArray(ValueLayout.JAVA_BYTE));
  }
}
