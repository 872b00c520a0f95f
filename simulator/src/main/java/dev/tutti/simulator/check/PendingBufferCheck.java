package dev.tutti.simulator.check;

import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Call.Access;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.Unwind;
import dev.tutti.simulator.threads.RunContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches the spans that one rank's requests own. The engine works on copies. Until the program
 * learns that a request is over, what it will receive is poison, and any change shows.
 */
public final class PendingBufferCheck {
  private static final byte POISON = (byte) 0xFD;

  /**
   * A request that the program has not seen complete.
   *
   * @param copies what the engine works on, for each access
   * @param expected what each access must still hold when the request is over
   */
  record Pending(
      Call call,
      String text,
      Site site,
      List<Access> accesses,
      List<Span> copies,
      List<Span> expected) {}

  private final RunContext run;
  private final int rank;
  private final Map<Call, Pending> requests = new LinkedHashMap<>();

  public PendingBufferCheck(RunContext run, int rank) {
    this.run = run;
    this.rank = rank;
  }

  Collection<Pending> open() {
    return requests.values();
  }

  public void started(Call call, String sourceLine) {
    if (requests.isEmpty() && !call.isAsync()) {
      return;
    }
    boolean isWithNobody = QueryDecider.isWithNobody(call);
    List<Access> accesses = isWithNobody ? List.of() : call.accesses();
    Site site = new Site(rank, sourceLine);
    for (Pending pending : requests.values()) {
      if (conflict(pending.accesses, accesses)) {
        throw stop(
            Kind.OVERLAPPING_SPANS,
            "%s uses memory that the pending %s still owns".formatted(call, pending.text),
            site,
            pending.site);
      }
    }
    if (call.isAsync()) {
      List<Span> copies = isWithNobody ? List.of() : call.detach();
      accesses.stream().filter(Access::isWritten).forEach(access -> poison(access.span()));
      List<Span> expected = accesses.stream().map(access -> access.span().copy()).toList();
      // Only a traced run is reported, so only that pays for the text.
      String text = run.log().isOn() ? call.toString() : CallType.of(call).toString();
      requests.put(call, new Pending(call, text, site, accesses, copies, expected));
    }
  }

  /** Checks the spans, and hands over what was received. */
  public void reported(Call call) {
    Pending pending = requests.remove(call);
    if (pending == null) {
      return;
    }
    verify(pending);
    for (int i = 0; i < pending.accesses.size(); i++) {
      if (pending.accesses.get(i).isWritten()) {
        pending.copies.get(i).copyTo(pending.accesses.get(i).span());
      }
    }
  }

  private void verify(Pending pending) {
    for (int i = 0; i < pending.accesses.size(); i++) {
      Span span = pending.accesses.get(i).span();
      if (!span.memory().isAccessible()) {
        throw stop(
            Kind.MEMORY_FREED_WHILE_PENDING,
            "the memory of %s was freed while it was pending".formatted(pending.text),
            pending.site,
            here());
      }
      long offset = span.copy().segment().mismatch(pending.expected.get(i).segment());
      if (offset >= 0) {
        throw stop(
            Kind.SPAN_CHANGED_WHILE_PENDING,
            "element %d of %s changed while %s was pending"
                .formatted(offset / span.type().bytes(), span, pending.text),
            pending.site,
            here());
      }
    }
  }

  private Site here() {
    return new Site(rank, run.sourceLineIfTraced());
  }

  private Unwind stop(Kind kind, String description, Site... sites) {
    return run.outcome().stop(Problem.found(kind, "on rank " + rank + ", " + description, sites));
  }

  private static boolean conflict(List<Access> earlier, List<Access> later) {
    for (Access a : earlier) {
      for (Access b : later) {
        if ((a.isWritten() || b.isWritten()) && a.span().overlaps(b.span())) {
          return true;
        }
      }
    }
    return false;
  }

  private static void poison(Span span) {
    Span poison = Span.zeros(span.type(), span.length());
    poison.segment().fill(POISON);
    poison.copyTo(span);
  }
}
