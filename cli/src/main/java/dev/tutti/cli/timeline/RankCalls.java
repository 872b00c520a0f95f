package dev.tutti.cli.timeline;

import dev.tutti.Status;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.engine.call.CallType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls and message ends of one rank, in its own time. */
final class RankCalls {
  /**
   * A message as its sender or its receiver saw it.
   *
   * @param startNanos when its send or receive was started
   */
  record End(
      boolean isSend,
      RecordedGroup scope,
      long peer,
      long tag,
      long startNanos,
      long nanos,
      long bytes,
      boolean isInternal) {}

  private static final Set<CallType> NOT_DRAWN =
      EnumSet.of(
          CallType.OPEN,
          CallType.ALLOCATE,
          CallType.FREE,
          CallType.TIME,
          CallType.DECLARE_COMPUTE,
          CallType.TRANSLATE_RANK,
          CallType.OPEN_CHANNEL,
          CallType.PREPARE_SEND,
          CallType.PREPARE_RECEIVE,
          CallType.PREPARE_ROUTINE);

  final Entry.Rank header;
  final List<TimedRecord> bars = new ArrayList<>();
  final List<End> ends = new ArrayList<>();
  long nanos;
  boolean isCut;
  Optional<String> failure = Optional.empty();

  private final RecordedGroup job;
  private final int most;
  // By the number of the call that made them. A routine's run stands for its channel.
  private final Map<Long, RecordedGroup> scopes = new HashMap<>();
  private final Map<RecordedGroup, Long> madeFrom = new HashMap<>();
  private final Map<Long, Entry.Called> declared = new HashMap<>();
  private final Map<Long, TimedRecord> pending = new HashMap<>();
  private final List<Entry.Delivered> delivered = new ArrayList<>();
  private @Nullable TimedRecord current;
  private final SequencedMap<Long, Entry.Called> unreturned = new LinkedHashMap<>();
  private long calls;
  // The calls that have not returned, and the one whose records come next.
  private final Map<Long, TimedRecord> open = new HashMap<>();
  private long currentCall;

  RankCalls(Entry.Rank header, RecordedGroup job, int most) {
    this.header = header;
    this.job = job;
    this.most = most;
  }

  /** Reads to the end even when it keeps no more, to find damage and how the rank ended. */
  void read(EntryReader entries) {
    for (Optional<Entry> next = entries.next(); next.isPresent(); next = entries.next()) {
      long bytes = entries.skipData();
      Entry entry = next.get();
      if (entry instanceof Entry.Failed failed) {
        failure = Optional.of(failed.report());
      } else if (entry instanceof Entry.Called call && call.summary().method() == CallType.ABORT) {
        long status = call.summary().numbers().getFirst();
        failure =
            Optional.of(
                "rank %d aborted with status %d: %s".formatted(header.rank(), status, call.note()));
      } else if (entry instanceof Entry.Returned) {
        unreturned.remove(currentCall);
        failure = Optional.empty(); // The abort was refused.
      }
      if (entry instanceof Entry.Called call) {
        currentCall = ++calls;
        unreturned.put(currentCall, call);
        isCut |= bars.size() + ends.size() >= most;
      } else if (entry instanceof Entry.Repeated repeated) {
        calls += repeated.count();
      } else if (entry instanceof Entry.Switched(long call)) {
        currentCall = call;
      }
      if (!isCut) {
        add(entry, bytes, entries);
      }
    }
  }

  /** The last call that has not returned, whether it is drawn or not. */
  Optional<Entry.Called> unfinished() {
    return Optional.ofNullable(unreturned.lastEntry()).map(Map.Entry::getValue);
  }

  private void add(Entry entry, long bytes, EntryReader entries) {
    TimedRecord bar = current;
    switch (entry) {
      case Entry.Called call -> called(call, bytes);
      case Entry.Delivered delivery -> delivered.add(delivery);
      case Entry.Returned returned when bar != null -> returned(bar, returned, entries);
      case Entry.Repeated repeated when bar != null -> {
        nanos = repeated.nanos();
        bar.repeats += repeated.count();
        bar.endNanos = nanos;
      }
      case Entry.Switched(long call) -> current = open.get(call);
      case Entry.Stepped step -> stepped(step, bytes);
      case Entry.Failed failed -> nanos = failed.nanos();
      default -> throw entries.misplaced(entry);
    }
  }

  private void called(Entry.Called call, long bytes) {
    nanos = call.nanos();
    long number = currentCall;
    boolean isStart = call.summary().method() == CallType.START;
    long request = isStart ? call.summary().numbers().getFirst() : number;
    Entry.Called what = declared.getOrDefault(request, call);
    TimedRecord bar =
        new TimedRecord(what, call, scopes.getOrDefault(what.summary().subject(), job), request);
    current = bar;
    open.put(number, bar);
    if (NOT_DRAWN.contains(call.summary().method())) {
      return;
    }
    bars.add(bar);
    if (bar.sends()) {
      List<Long> to = what.summary().numbers();
      ends.add(new End(true, bar.scope, to.get(0), to.get(1), nanos, nanos, bytes, false));
    }
  }

  private void returned(TimedRecord bar, Entry.Returned returned, EntryReader entries) {
    nanos = returned.nanos();
    open.remove(currentCall);
    CallSummary call = bar.what.summary();
    for (Entry.Delivered delivery : delivered) {
      if (delivery.isComplete()) {
        completed(
            delivery.call() == currentCall ? bar : pending.remove(delivery.call()),
            delivery.status());
      }
    }
    delivered.clear();
    if (returned.thrown().isPresent()) {
      bar.isFailed = true;
      bar.endNanos = nanos;
      if (bar.sends() && bar.method() != CallType.SEND_RECEIVE) {
        ends.removeIf(end -> end.isSend && end.startNanos == bar.startNanos);
      }
    } else if (bar.isAsync()) {
      pending.put(bar.number, bar);
    } else if (returned.answer().size() == CallSummary.answerCount(call.method())) {
      bar.endNanos = nanos;
      made(bar, returned.answer());
    } else {
      throw entries.misplaced(returned);
    }
  }

  private void completed(@Nullable TimedRecord bar, Status status) {
    if (bar == null) {
      return;
    }
    bar.endNanos = nanos;
    if (bar.receives() && status.source() >= 0) {
      ends.add(
          new End(
              false, bar.scope, status.source(), status.tag(), bar.startNanos, nanos, 0, false));
    }
  }

  private void made(TimedRecord bar, List<Long> answer) {
    RecordedGroup parent = bar.scope;
    switch (bar.method()) {
      case OPEN, DUPLICATE -> scopes.put(currentCall, parent.withSameRanks(next(parent)));
      // Channels have a count of their own, since opening one is not ordered with collectives.
      case OPEN_CHANNEL ->
          scopes.put(currentCall, parent.withSameRanks(-next(parent.withSameRanks(0))));
      case SPLIT -> {
        long color = bar.what.summary().numbers().getFirst();
        scopes.put(
            currentCall,
            parent.part(next(parent), color, answer.getFirst().intValue(), header.rank()));
      }
      case SUBSET -> {
        // Only the listed ranks count these, so each list has a count of its own.
        int rank = answer.getFirst().intValue();
        long list = bar.what.summary().numbers().getLast();
        long ordinal = next(parent.part(0, list, rank, header.rank()));
        scopes.put(currentCall, parent.part(-ordinal, list, rank, header.rank()));
      }
      case PREPARE_SEND, PREPARE_RECEIVE, PREPARE_ROUTINE -> {
        declared.put(currentCall, bar.what);
        scopes.put(currentCall, parent);
      }
      default -> {}
    }
  }

  private long next(RecordedGroup parent) {
    return madeFrom.merge(parent, 1L, Long::sum);
  }

  private void stepped(Entry.Stepped step, long bytes) {
    nanos = step.nanos();
    RecordedGroup channel = scopes.getOrDefault(step.run(), job);
    switch (step.step()) {
      case CALL -> scopes.put(step.tag(), channel);
      case SEND, RECEIVE -> {
        boolean isSend = step.step() == Entry.Step.SEND;
        ends.add(new End(isSend, channel, step.peer(), step.tag(), nanos, nanos, bytes, true));
      }
      default -> {}
    }
  }
}
