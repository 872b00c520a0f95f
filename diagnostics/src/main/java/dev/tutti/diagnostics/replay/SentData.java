package dev.tutti.diagnostics.replay;

import dev.tutti.Span;
import dev.tutti.diagnostics.intercept.JournalCall;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compares what a replay sends with the record. If other data is allowed, it only counts the
 * differences.
 */
final class SentData {
  private static final String HINT = "; --allow-other-data goes on past this";

  private final EntryReader entries;
  private final boolean mayDiffer;
  private long differences;
  private String first = "";

  SentData(EntryReader entries, boolean mayDiffer) {
    this.entries = entries;
    this.mayDiffer = mayDiffer;
  }

  /** Says why the replay must stop, if the current record's data is not this. */
  Optional<String> compare(List<Span> data, long call) {
    Optional<String> difference = entries.compare(data);
    if (difference.isEmpty() || !mayDiffer) {
      return difference.map(text -> text + HINT);
    }
    var _ = entries.skipData();
    if (differences++ == 0) {
      first = "the first is in call %d, where %s".formatted(call, difference.get());
    }
    return Optional.empty();
  }

  /**
   * Whether two calls are the same but for the length of what they send, which {@link #compare}
   * judges.
   */
  static boolean differOnlyInLength(CallSummary recorded, JournalCall call) {
    CallSummary now = call.summary();
    if (call.own.sent.isEmpty()
        || recorded.shapes().isEmpty()
        || recorded.shapes().getFirst().type() != now.shapes().getFirst().type()) {
      return false;
    }
    List<Shape> shapes = new ArrayList<>(now.shapes());
    shapes.set(0, recorded.shapes().getFirst());
    return recorded.equals(now.withShapes(shapes));
  }

  /**
   * Lets a call that {@linkplain #differOnlyInLength differs only in length} pass, or says why not.
   */
  Optional<String> acceptLength() {
    return mayDiffer ? Optional.empty() : Optional.of("the data sent has another length" + HINT);
  }

  /** What a report must add, if anything has differed. */
  Optional<String> summary() {
    return differences == 0
        ? Optional.empty()
        : Optional.of(
            "the data sent differed %s; %s"
                .formatted(differences == 1 ? "once" : differences + " times", first));
  }
}
