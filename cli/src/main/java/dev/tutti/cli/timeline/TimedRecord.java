package dev.tutti.cli.timeline;

import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.engine.call.CallType;
import dev.tutti.simulator.trace.Trace;
import java.util.List;

/** One call on the timeline, while its rank's record is read. */
final class TimedRecord {
  /** What the call does. For a start, that is the call that declared the request. */
  final Entry.Called what;

  final RecordedGroup scope;
  final long number;
  final long startNanos;
  private final String sourceLine;
  private final boolean isAsync;
  long endNanos = -1;
  long repeats;
  boolean isFailed;

  TimedRecord(Entry.Called what, Entry.Called start, RecordedGroup scope, long number) {
    this.what = what;
    this.scope = scope;
    this.number = number;
    startNanos = start.nanos();
    sourceLine = start.sourceLine();
    isAsync = start.summary().isAsync() || start.summary().method() == CallType.START;
  }

  boolean isAsync() {
    return isAsync;
  }

  boolean sends() {
    return method().isSend() || method() == CallType.SEND_RECEIVE;
  }

  boolean receives() {
    return List.of(
            CallType.RECEIVE, CallType.RECEIVE_NEW, CallType.PREPARE_RECEIVE, CallType.SEND_RECEIVE)
        .contains(method());
  }

  CallType method() {
    return what.summary().method();
  }

  /** A call that never ended lasts until the run does, and is to blame if the run failed. */
  Trace.Call toCall(int rank, int ranks, long shift, long runEnd, boolean runFailed) {
    CallSummary call = what.summary();
    boolean namesPeer =
        sends() || receives() || method() == CallType.PROBE || method() == CallType.TRY_PROBE;
    String name =
        switch (method()) {
          case PREPARE_SEND -> "send";
          case PREPARE_RECEIVE -> "receive";
          case PREPARE_ROUTINE -> what.note();
          default -> method().toString();
        };
    String text = method() == CallType.PREPARE_ROUTINE ? name : call.toString();
    boolean isComplete = endNanos >= 0;
    return new Trace.Call(
        rank,
        name,
        repeats == 0 ? text : text + ", and " + repeats + " times more",
        sourceLine,
        namesPeer ? scope.jobRank(call.numbers().getFirst(), ranks) : -1,
        startNanos + shift,
        isComplete ? endNanos + shift : runEnd,
        isAsync,
        isComplete,
        isFailed || (!isComplete && runFailed));
  }
}
