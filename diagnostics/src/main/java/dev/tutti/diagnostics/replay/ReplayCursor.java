package dev.tutti.diagnostics.replay;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.diagnostics.intercept.CallOutcome;
import dev.tutti.diagnostics.intercept.JournalCall;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.JournalException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The place in a rank's record that a replay has reached. It throws where it cannot go on. */
final class ReplayCursor {
  private final EntryReader entries;
  private final Reports reports;
  private final SentData sent;
  private final ReplayedRoutines routines;
  private Entry.@Nullable Called called;
  private List<Long> answer = List.of();
  private long repeatsLeft;

  // The next record, if that has been read but not its data.
  private @Nullable Entry peeked;
  // The call whose records come next, or 0 if a new one does.
  private long openCall;
  private long lastNanos;
  private boolean hasSwitched;

  ReplayCursor(EntryReader entries, Reports reports, SentData sent) {
    this.sent = sent;
    this.entries = entries;
    this.reports = reports;
    this.routines = new ReplayedRoutines(entries, sent);
  }

  /** Whether the recorded rank has changed threads so far. */
  boolean hasSwitched() {
    return hasSwitched;
  }

  /** Whether the record goes on with the start of a call like this one, or cannot go on at all. */
  boolean isNext(JournalCall call) {
    Entry next = repeatsLeft > 0 ? null : peek(call);
    if (repeatsLeft > 0 || next instanceof Entry.Repeated) {
      return called == null || isLike(called, call);
    }
    return next == null
        || (openCall == 0 && (!(next instanceof Entry.Called start) || isLike(start, call)));
  }

  /** Whether it goes on with the outcome of this call, or cannot go on at all. */
  boolean isOutcomeNext(JournalCall call) {
    if (openCall != call.own.number && repeatsLeft > 0) {
      return false;
    }
    Entry next = peek(call);
    return next == null || next instanceof Entry.Failed || openCall == call.own.number;
  }

  /**
   * How long to allow for the next call, so long after the replay's start. It is four times what
   * the record took, from its start or from its last call, which may be another thread's.
   */
  long nanosAllowedForNext(long elapsed) {
    return peeked instanceof Entry.Called next
        ? Math.max(0, Math.max(4 * (next.nanos() - lastNanos), 4 * next.nanos() - elapsed))
        : 0;
  }

  private static boolean isLike(Entry.Called recorded, JournalCall call) {
    return recorded.summary().equals(call.summary())
        || SentData.differOnlyInLength(recorded.summary(), call);
  }

  /** Checks that the record's next call is this one, with the same data. */
  void match(JournalCall call) {
    if (repeatsLeft == 0) {
      switch (next(call, false)) {
        case Entry.Called next -> called = next;
        case Entry.Repeated repeated when isAfterPoll() -> repeatsLeft = repeated.count();
        case Entry.Failed failed ->
            throw reports.differs(call.own.number, Reports.failure(failed), Reports.of(call), "");
        case Entry other -> throw entries.misplaced(other);
      }
    }
    CallSummary recorded = requireNonNull(called).summary();
    if (!recorded.equals(call.summary())) {
      requireNo(
          SentData.differOnlyInLength(recorded, call)
              ? sent.acceptLength()
              : Optional.of(Reports.between(recorded, call.summary())),
          call);
    }
    if (repeatsLeft == 0) {
      requireNo(sent.compare(call.data(), call.own.number), call);
    }
  }

  /** Begins to answer the matched call, and gives the answer if it is only a repeat. */
  Optional<List<Long>> begin(JournalCall call) {
    if (repeatsLeft > 0) {
      repeatsLeft--;
      return Optional.of(answer);
    }
    openCall = call.own.number;
    if (call.started != null && call.started.routine != null) {
      routines.expect(call.started.number, call.started.routine);
    }
    return Optional.empty();
  }

  /** Does to the program's memory what the matched call did, and returns or throws as it did. */
  List<Long> answer(JournalCall call) {
    for (int place = 0; ; ) {
      switch (next(call, true)) {
        case Entry.Delivered delivered -> place = deliver(delivered, call, place);
        case Entry.Returned returned when returned.thrown().isPresent() ->
            throw returned.thrown().get().again(routines.lastFailure());
        case Entry.Returned returned
            when returned.answer().size() == CallSummary.answerCount(call.method) -> {
          answer = returned.answer();
          return answer;
        }
        case Entry.Failed failed ->
            throw reports.ends(
                call.own.number, Reports.of(call), true, Optional.of(Reports.failure(failed)));
        case Entry other -> throw entries.misplaced(other);
      }
    }
  }

  /** Says what the recorded rank did after so many calls, unless its record ends there. */
  Optional<String> whatFollows(long calls) {
    try {
      return upcoming()
          .map(next ->
              next instanceof Entry.Failed failed
                  ? "the record has a failure here too: " + Reports.failure(failed)
                  : "the recorded rank went on with call %d, %s".formatted(calls + 1, text(next)));
    } catch (JournalException e) {
      return Optional.of(e.getMessage());
    }
  }

  /** The stop for a program that has ended after so many calls, if the record has not. */
  Optional<ReplayStop> expectEnd(long calls) {
    try {
      return upcoming().map(next -> reports.differs(calls + 1, text(next), "the program ends", ""));
    } catch (JournalException e) {
      return Optional.of(reports.unreadable(calls + 1, "where the program ends", e));
    }
  }

  void close() {
    routines.close();
    entries.close();
  }

  private Optional<Entry> upcoming() {
    return repeatsLeft > 0 ? Optional.ofNullable(called) : read();
  }

  /** The next record that says more than which thread goes on. */
  private Optional<Entry> read() {
    Optional<Entry> next = peeked == null ? entries.next() : Optional.of(peeked);
    peeked = null;
    while (next.orElse(null) instanceof Entry.Switched(long call)) {
      hasSwitched = true;
      openCall = call;
      next = entries.next();
    }
    return next;
  }

  private String text(Entry entry) {
    return switch (entry) {
      case Entry.Called next -> Reports.of(next);
      case Entry.Failed failed -> Reports.failure(failed);
      case Entry.Repeated _ when isAfterPoll() -> Reports.of(requireNonNull(called));
      default -> throw entries.misplaced(entry);
    };
  }

  private boolean isAfterPoll() {
    return called != null && called.summary().method().isPoll() && answer.size() == 1;
  }

  private Entry next(JournalCall call, boolean hasStarted) {
    Entry entry = peek(call);
    peeked = null;
    if (entry == null) {
      throw reports.ends(call.own.number, Reports.of(call), hasStarted, Optional.empty());
    }
    if (entry instanceof Entry.Called start) {
      lastNanos = start.nanos();
    } else if (entry instanceof Entry.Returned end) {
      lastNanos = end.nanos();
      openCall = 0;
    }
    return entry;
  }

  /** Looks at the next record that is not a routine's step. It does those on the way. */
  private @Nullable Entry peek(JournalCall call) {
    while (true) {
      Entry entry = read().orElse(null);
      if (!(entry instanceof Entry.Stepped step) || called == null) {
        peeked = entry;
        return entry;
      }
      requireNo(routines.step(step, call.own.number), call);
    }
  }

  /** Deliveries come in the order of the call's requests, so the search goes on from the last. */
  private int deliver(Entry.Delivered delivered, JournalCall call, int from) {
    for (int place = from; place < call.subjects.size(); place++) {
      CallOutcome handle = call.subjects.get(place);
      if (handle.number == delivered.call()) {
        if (handle.allocates) {
          handle.allocated(
              Span.zeros(delivered.status().type(), entries.data().counts().getFirst()));
        }
        if (entries.data().type() != null
            && !handle.filled.stream().allMatch(CallOutcome::isWritable)) {
          throw differs(call, "the memory to receive into is freed or read-only, but was not");
        }
        if (!entries.fitsIn(handle.filled)) {
          throw entries.misplaced(delivered);
        }
        entries.fill(handle.filled);
        if (delivered.isComplete()) {
          handle.complete(delivered.status());
        }
        return place;
      }
    }
    throw entries.misplaced(delivered);
  }

  private void requireNo(Optional<String> difference, JournalCall call) {
    if (difference.isPresent()) {
      throw differs(call, difference.get());
    }
  }

  private ReplayStop differs(JournalCall call, String detail) {
    return reports.differs(
        call.own.number, Reports.of(requireNonNull(called)), Reports.of(call), detail);
  }
}
