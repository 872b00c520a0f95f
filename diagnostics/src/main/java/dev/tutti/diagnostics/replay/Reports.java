package dev.tutti.diagnostics.replay;

import dev.tutti.diagnostics.intercept.JournalCall;
import dev.tutti.diagnostics.intercept.SourceLine;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.diagnostics.replay.ReplayStop.Reason;
import dev.tutti.engine.call.CallType;
import dev.tutti.launcher.LaunchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The words with which a replay stops. */
record Reports(Journal journal, int rank) {
  static String of(Entry.Called called) {
    return at(called.summary(), called.note(), called.sourceLine());
  }

  static String of(JournalCall call) {
    return at(call.summary(), call.note, SourceLine.ofCaller());
  }

  /** Says what the calls' texts do not show. */
  static String between(CallSummary recorded, CallSummary now) {
    if (!recorded.numbers().equals(now.numbers()) && recorded.toString().equals(now.toString())) {
      return "the requests that are not shown differ";
    }
    return recorded.subject() == now.subject() || recorded.method() != now.method()
        ? ""
        : "it is on what call %d made, but was on what call %d made"
            .formatted(now.subject(), recorded.subject());
  }

  ReplayStop differs(long call, String recorded, String now, String detail) {
    List<String> lines = new ArrayList<>();
    lines.add("replay: rank %d differs from the journal at call %d".formatted(rank, call));
    lines.add("  recorded: " + recorded);
    lines.add("  now:      " + now);
    if (!detail.isEmpty()) {
      lines.add("  " + detail);
    }
    if (!journal.release().equals(NewJournal.thisRelease())) {
      lines.add(
          "  Tutti %s made the journal, and this is %s"
              .formatted(Printable.line(journal.release()), NewJournal.thisRelease()));
    }
    return new ReplayStop(Reason.DIFFERS, 1, String.join(System.lineSeparator(), lines));
  }

  ReplayStop ends(long call, String now, boolean hadStarted, Optional<String> why) {
    return new ReplayStop(
        Reason.RECORD_ENDS,
        1,
        "replay: the record of rank %d ends %s call %d, %s%n  nothing differed up to there; %s%s"
            .formatted(
                rank,
                hadStarted ? "inside" : "before",
                call,
                now,
                journal.ending(),
                why.map(text -> System.lineSeparator() + "  " + text).orElse("")));
  }

  /** What the record says of a program that throws where the record ends. */
  String throwAtEnd() {
    return journal.status().equals(OptionalInt.of(0))
        ? "its record ends here, but the recorded job did not fail: it ended with status 0"
        : "its record ends here too, and no call differed; " + journal.ending();
  }

  ReplayStop unreadable(long call, String now, JournalException e) {
    if (e.kind() == JournalException.Kind.UNFINISHED) {
      return ends(call, now, true, Optional.of(e.getMessage()));
    }
    return new ReplayStop(
        Reason.DAMAGED,
        LaunchException.STATUS,
        "replay: rank %d stops at call %d, because %s".formatted(rank, call, e.getMessage()));
  }

  static String failure(Entry.Failed failed) {
    return failed.report().lines().findFirst().orElse("");
  }

  private static String at(CallSummary call, String note, String sourceLine) {
    String text = call.method() == CallType.PREPARE_ROUTINE ? note : call.toString();
    return Printable.line(sourceLine.isEmpty() ? text : text + " at " + sourceLine);
  }
}
