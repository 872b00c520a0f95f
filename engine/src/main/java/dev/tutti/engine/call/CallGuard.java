package dev.tutti.engine.call;

import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lets one call at a time into a rank, and none once its transport has thrown. */
public final class CallGuard {
  private final int jobRank;

  // Unlike a VarHandle or an AtomicBoolean, this is quick before it is compiled.
  private final AtomicInteger busy = new AtomicInteger();

  private @Nullable Throwable breakage;

  public CallGuard(int jobRank) {
    this.jobRank = jobRank;
  }

  /** Begins a call, which must end with {@link #leave}. */
  public void enter(Object call) {
    if (!busy.compareAndSet(0, 1)) {
      throw concurrentUse(call);
    }
  }

  /** Like {@link #enter} and then {@link #requireUnbroken}. */
  public void enterUnbroken(Object call) {
    enter(call);
    if (breakage != null) {
      leave();
      requireUnbroken(call);
    }
  }

  public void requireUnbroken(Object call) {
    Throwable cause = breakage;
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause != null) {
      throw new TuttiException(
          Kind.TRANSPORT,
          "%s on rank %d: an earlier failure left the rank unusable: %s"
              .formatted(call, jobRank, cause),
          cause);
    }
  }

  public TuttiException concurrentUse(Object call) {
    return new TuttiException(
        Kind.CONCURRENT_USE,
        ("%s on rank %d: thread '%s' called while the rank was inside another call;"
                + " one thread at a time may use a rank, and an op may not")
            .formatted(call, jobRank, Thread.currentThread().getName()));
  }

  public void leave() {
    busy.setRelease(0);
  }

  /** Notes a failure after which a message may be half sent, or a span half filled. */
  public void breakWith(Throwable cause) {
    breakage = cause;
  }

  public boolean isBroken() {
    return breakage != null;
  }
}
