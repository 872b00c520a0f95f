package dev.tutti.diagnostics.intercept;

import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.spi.Routine;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The memory and the outcome of one call, which a request keeps until the call is over. */
public final class CallOutcome {
  /** The number of the call, which also names what the call makes. */
  public long number;

  public List<Span> sent = List.of();
  public List<Span> filled = List.of();

  /** Whether a message fills only the start of the memory. */
  boolean takesMessage;

  /** Whether it is a receive that gets its memory only with its message. */
  public boolean allocates;

  /** The pending requests of its opening that receive, once it has been among them. */
  @Nullable Set<CallOutcome> receiving;

  public @Nullable Routine routine;
  public Status status = Status.NONE;
  boolean isPending = true;

  /** Whether the call has completed, and the record does not say so yet. */
  public boolean isNews;

  public void complete(Status status) {
    this.status = status;
    isPending = false;
    isNews = true;
  }

  /** Gives such a receive its memory. */
  public void allocated(Span memory) {
    filled = List.of(memory);
  }

  /** What the call may have written, as far as that can still be read. */
  public List<Span> written() {
    if (!filled.stream().allMatch(CallOutcome::isWritable)) {
      return List.of();
    }
    return takesMessage && !isPending && !filled.isEmpty()
        ? List.of(filled.getFirst().slice(0, status.count()))
        : filled;
  }

  /** What the call sends, unless the engine will refuse it. */
  List<Span> readable() {
    return sent.stream().allMatch(span -> span.memory().isAccessible()) ? sent : List.of();
  }

  public static boolean isWritable(Span span) {
    return span.memory().isAccessible() && !span.memory().isReadOnly();
  }
}
