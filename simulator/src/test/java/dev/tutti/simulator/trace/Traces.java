package dev.tutti.simulator.trace;

import dev.tutti.Communicator;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.simulator.Checker;
import java.util.List;
import java.util.Optional;

/** The traces that both formats are tested with. */
final class Traces {
  static final String HOSTILE =
      "</script><img src=x onerror=\"window.hit=1\"><!--<script> ' \\\" &amp; \u2028\u2029\t\1"
          + " é \uD83D\uDE00 $1 %s /* include page.js */";

  private Traces() {}

  /** A ring of sends that the checker finds stuck. */
  static Trace deadlock() {
    RankBody ring = Traces::sendFirst;
    return Checker.of(3).check(ring).trace();
  }

  /** Every text is the given one. */
  static Trace withText(String text) {
    return new Trace(
        1,
        List.of(new Trace.Call(0, text, text, text, -1, 0, 10, false, true, true)),
        List.of(),
        Optional.of(new Trace.Failure(text, text, List.of(0), List.of(text), text, 0)),
        false,
        List.of(new Trace.Region(0, text, text, 0, 10)));
  }

  /** Three requests of rank 0 that overlap without nesting, and two messages. */
  static Trace overlapping() {
    return new Trace(
        2,
        List.of(
            call(0, "first", 0, 600, true),
            call(0, "second", 100, 900, true),
            call(0, "third", 200, 1500, true),
            call(0, "blocking", 300, 1000, false)),
        List.of(
            new Trace.Message(0, 1, 100, 1250, 64, Long.MAX_VALUE, false),
            new Trace.Message(0, 1, 300, 1400, 8, 0, true)),
        Optional.empty(),
        false);
  }

  static Trace.Call call(int rank, String name, long start, long end, boolean isAsync) {
    return new Trace.Call(
        rank, name, name + "()", "Main.java:1", -1, start, end, isAsync, true, false);
  }

  private static void sendFirst(Communicator comm) {
    comm.send(Span.of(new int[1]), (comm.rank() + 1) % 3, 0);
    comm.receive(Span.of(new int[1]), (comm.rank() + 2) % 3, 0);
  }
}
