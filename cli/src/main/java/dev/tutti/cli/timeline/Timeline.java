package dev.tutti.cli.timeline;

import static java.util.stream.Collectors.joining;

import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.simulator.trace.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.TreeSet;

/** All ranks of a journal on one clock, as far as their records are whole. */
public final class Timeline {
  private static final int MOST_ENTRIES = 200_000;
  private static final int MOST_RANKS_NAMED = 8;
  private static final int LEAST_ENTRIES_PER_RANK = 16;

  /** Messages on one route are received in the order sent. */
  private record Route(RecordedGroup scope, int source, int destination, long tag) {}

  private final Journal journal;
  private final List<RankCalls> lanes = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private boolean isDamaged;
  private long startNanos = Long.MAX_VALUE;

  private Timeline(Journal journal) {
    this.journal = journal;
  }

  /** Reads every rank's file. */
  public static Timeline of(Journal journal) {
    Timeline timeline = new Timeline(journal);
    RecordedGroup job = RecordedGroup.ofJob();
    List<Integer> absent = new ArrayList<>();
    for (int rank = 0; rank < journal.ranks(); rank++) {
      try {
        Optional<Journal.RankFile> file = journal.rank(rank);
        if (file.isPresent()) {
          timeline.read(file.get(), job);
        } else {
          absent.add(rank);
        }
      } catch (JournalException e) {
        timeline.problems.add(e.getMessage());
        timeline.isDamaged |= e.kind() != JournalException.Kind.UNFINISHED;
      }
    }
    if (!absent.isEmpty()) {
      timeline.problems.add(withoutFile(absent));
    }
    return timeline;
  }

  /** A line for each file that could not be read to its end, and one for all that are absent. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  /** Whether any problem is worse than what a killed rank leaves. */
  public boolean isDamaged() {
    return isDamaged;
  }

  /** How many calls and message ends of a rank are drawn. */
  public int mostPerRank() {
    return Math.max(LEAST_ENTRIES_PER_RANK, MOST_ENTRIES / journal.ranks());
  }

  /** What the page draws. */
  public Trace trace() {
    Optional<Trace.Failure> failure = failure();
    long end = lanes.stream().mapToLong(lane -> shift(lane) + lane.nanos).max().orElse(0);
    List<Trace.Call> calls = new ArrayList<>();
    for (RankCalls lane : lanes) {
      boolean failed = failure.isPresent() && !lane.isCut;
      for (TimedRecord bar : lane.bars) {
        calls.add(bar.toCall(lane.header.rank(), journal.ranks(), shift(lane), end, failed));
      }
    }
    calls.sort(Comparator.comparingLong(Trace.Call::startNanos));
    boolean isCut = lanes.stream().anyMatch(lane -> lane.isCut);
    return new Trace(journal.ranks(), calls, messages(), failure, isCut);
  }

  private void read(Journal.RankFile file, RecordedGroup job) {
    lanes.add(new RankCalls(file.header(), job, mostPerRank()));
    startNanos = Math.min(startNanos, file.header().epochNanos());
    try (EntryReader entries = file.entries()) {
      lanes.getLast().read(entries);
    }
  }

  private static String withoutFile(List<Integer> ranks) {
    int hidden = ranks.size() - MOST_RANKS_NAMED;
    return "the journal has no file of rank %s%s, which never opened Tutti, or ran on another host"
        .formatted(
            ranks.stream().limit(MOST_RANKS_NAMED).map(String::valueOf).collect(joining(", ")),
            hidden > 0 ? " and " + hidden + " more" : "");
  }

  private static String endsIn(int rank, Entry.Called call) {
    return "the record of rank %d ends in %s%s"
        .formatted(
            rank, call.summary(), call.sourceLine().isEmpty() ? "" : " at " + call.sourceLine());
  }

  private long shift(RankCalls lane) {
    return lane.header.epochNanos() - startNanos;
  }

  private List<Trace.Message> messages() {
    Map<Route, Queue<Long>> arrivals = new HashMap<>();
    for (RankCalls lane : lanes) {
      lane.ends.stream()
          .filter(end -> !end.isSend())
          .sorted(Comparator.comparingLong(RankCalls.End::startNanos))
          .forEach(end ->
              arrivals
                  .computeIfAbsent(route(lane, end), _ -> new ArrayDeque<>())
                  .add(shift(lane) + end.nanos()));
    }
    List<Trace.Message> messages = new ArrayList<>();
    for (RankCalls lane : lanes) {
      for (RankCalls.End end : lane.ends) {
        Route route = route(lane, end);
        Queue<Long> times = arrivals.get(route);
        if (end.isSend() && times != null && !times.isEmpty()) {
          long sent = shift(lane) + end.nanos();
          // The ranks' clocks agree only roughly.
          long received = Math.max(sent, times.remove());
          messages.add(
              new Trace.Message(
                  route.source,
                  route.destination,
                  sent,
                  received,
                  end.bytes(),
                  end.tag(),
                  end.isInternal()));
        }
      }
    }
    messages.sort(Comparator.comparingLong(Trace.Message::receivedNanos));
    return messages;
  }

  private Route route(RankCalls lane, RankCalls.End end) {
    int own = lane.header.rank();
    int peer = end.scope().jobRank(end.peer(), journal.ranks());
    return new Route(end.scope(), end.isSend() ? own : peer, end.isSend() ? peer : own, end.tag());
  }

  private Optional<Trace.Failure> failure() {
    List<String> lines = new ArrayList<>();
    TreeSet<Integer> ranks = new TreeSet<>();
    for (RankCalls lane : lanes) {
      int rank = lane.header.rank();
      Optional<String> line =
          lane.failure.or(() -> lane.unfinished().map(call -> endsIn(rank, call)));
      if (line.isPresent()) {
        lines.add(lane.failure.isPresent() ? 0 : lines.size(), line.get());
        ranks.add(rank);
      }
    }
    lines.addAll(problems);
    boolean hasSucceeded = journal.status().equals(OptionalInt.of(0));
    if (!hasSucceeded) {
      lines.add(journal.ending());
    }
    String title =
        isDamaged || journal.warning().isPresent()
            ? "damaged journal"
            : hasSucceeded ? "incomplete journal" : "unfinished job";
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new Trace.Failure(title, String.join("\n", lines), List.copyOf(ranks)));
  }
}
