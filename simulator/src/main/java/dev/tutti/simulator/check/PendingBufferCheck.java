package dev.tutti.simulator.check;

import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Call.Access;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.threads.RunContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches the spans that one rank's requests own. Until the program learns that a request is over,
 * what it will receive is poison, and any change shows.
 *
 * <p>For a message or a collective, the engine works on copies. A routine names its spans itself,
 * so its data is put back whenever the rank enters Tutti, and poisoned again when it leaves.
 */
public final class PendingBufferCheck {
  private static final byte POISON = (byte) 0xFD;

  /** After so many calls a routine's spans stay as they are, which keeps a long poll cheap. */
  private static final int MOST_SWAPS = 16;

  /** A request that the program has not seen complete. */
  static final class Pending {
    final String text;
    final Site site;
    private final List<Access> accesses;

    /** For each access, where the real data is while the span holds poison. */
    private final List<Span> hidden = new ArrayList<>();

    /** For each access, what it must still hold, or null while Tutti may be writing it. */
    private final List<@Nullable Span> expected = new ArrayList<>();

    private int swaps;

    private Pending(String text, Site site, List<Access> accesses) {
      this.text = text;
      this.site = site;
      this.accesses = accesses;
    }
  }

  private final RunContext run;
  private final int rank;
  private final Map<Call, Pending> requests = new LinkedHashMap<>();
  private final Set<Pending> swapping = new LinkedHashSet<>();
  private final SpanIndex<Pending> read = new SpanIndex<>();
  private final SpanIndex<Pending> written = new SpanIndex<>();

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
    for (Access access : accesses) {
      Optional<Pending> owner =
          written
              .overlapping(access.span())
              .or(() -> access.isWritten() ? read.overlapping(access.span()) : Optional.empty());
      if (owner.isPresent()) {
        String text =
            "%s uses memory that the pending %s still owns".formatted(call, owner.get().text);
        throw run.outcome().stop(problem(Kind.OVERLAPPING_SPANS, text, site, owner.get().site));
      }
    }
    if (call.isAsync()) {
      // Only a traced run is reported, so only that pays for the text.
      String text = run.log().wantsDetails() ? call.toString() : CallType.of(call).toString();
      watch(call, new Pending(text, site, accesses));
    }
  }

  private void watch(Call call, Pending pending) {
    boolean isRoutine = CallType.of(call) == CallType.PREPARE_ROUTINE;
    if (isRoutine) {
      swapping.add(pending);
    } else if (!pending.accesses.isEmpty()) {
      pending.hidden.addAll(call.detach());
      pending.accesses.stream().filter(Access::isWritten).forEach(access -> poison(access.span()));
    }
    for (Access access : pending.accesses) {
      pending.expected.add(isRoutine && access.isWritten() ? null : access.span().copy());
      indexOf(access).add(access.span(), pending);
    }
    requests.put(call, pending);
  }

  /** Checks the spans, and hands over what was received. */
  public void reported(Call call) {
    Pending pending = requests.remove(call);
    if (pending != null) {
      swapping.remove(pending);
      pending.accesses.forEach(access -> indexOf(access).remove(access.span(), pending));
      Optional<Problem> misuse = verifyAndRestore(pending);
      if (misuse.isPresent()) {
        throw run.outcome().stop(misuse.get());
      }
    }
  }

  /** The rank leaves Tutti, so what its routines write is hidden from the program. */
  public void hideRoutines() {
    for (Pending pending : swapping) {
      if (pending.hidden.isEmpty() && isAccessible(pending)) {
        pending.swaps++;
        for (int i = 0; i < pending.accesses.size(); i++) {
          Access access = pending.accesses.get(i);
          pending.hidden.add(access.isWritten() ? access.span().copy() : access.span());
          if (access.isWritten()) {
            pending.expected.set(i, poison(access.span()));
          }
        }
      }
    }
  }

  /** The rank enters Tutti. A misuse ends the run at its next step. */
  public void showRoutines() {
    for (Pending pending : swapping) {
      if (isAccessible(pending)) {
        verifyAndRestore(pending).ifPresent(run.outcome()::fail);
      }
    }
    run.activity().hasStoppedWatching |=
        swapping.removeIf(pending -> pending.swaps >= MOST_SWAPS && pending.hidden.isEmpty());
  }

  private Optional<Problem> verifyAndRestore(Pending pending) {
    if (!isAccessible(pending)) {
      String text = "the memory of %s was freed while it was pending".formatted(pending.text);
      return Optional.of(problem(Kind.MEMORY_FREED_WHILE_PENDING, text, pending.site, here()));
    }
    for (int i = 0; i < pending.accesses.size(); i++) {
      Span span = pending.accesses.get(i).span();
      Span expected = pending.expected.get(i);
      long offset = expected == null ? -1 : span.copy().segment().mismatch(expected.segment());
      if (offset >= 0) {
        String text =
            "element %d of %s changed while %s was pending"
                .formatted(offset / span.type().bytes(), span, pending.text);
        return Optional.of(problem(Kind.SPAN_CHANGED_WHILE_PENDING, text, pending.site, here()));
      }
    }
    for (int i = 0; i < pending.hidden.size(); i++) {
      if (pending.accesses.get(i).isWritten()) {
        pending.hidden.get(i).copyTo(pending.accesses.get(i).span());
        pending.expected.set(i, null);
      }
    }
    pending.hidden.clear();
    return Optional.empty();
  }

  private SpanIndex<Pending> indexOf(Access access) {
    return access.isWritten() ? written : read;
  }

  private Site here() {
    return new Site(rank, run.sourceLineIfTraced());
  }

  private Problem problem(Kind kind, String description, Site... sites) {
    return Problem.found(kind, "on rank " + rank + ", " + description, sites);
  }

  private static boolean isAccessible(Pending pending) {
    return pending.accesses.stream().allMatch(access -> access.span().memory().isAccessible());
  }

  /** Returns a copy of what the span now holds. */
  private static Span poison(Span span) {
    Span poison = Span.zeros(span.type(), span.length());
    poison.segment().fill(POISON);
    poison.copyTo(span);
    return span.isOnHost() ? poison : span.copy();
  }
}
