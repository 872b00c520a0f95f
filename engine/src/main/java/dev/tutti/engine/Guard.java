package dev.tutti.engine;

import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Lets one call at a time into a rank, and none once its transport has thrown. */
final class Guard {
  private static final VarHandle BUSY;

  static {
    try {
      BUSY = MethodHandles.lookup().findVarHandle(Guard.class, "busy", int.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private final int jobRank;

  @SuppressWarnings("UnusedVariable") // Used through BUSY.
  private int busy;

  private @Nullable Throwable breakage;

  Guard(int jobRank) {
    this.jobRank = jobRank;
  }

  void enter(String call) {
    if (!BUSY.compareAndSet(this, 0, 1)) {
      throw new TuttiException(
          Kind.CONCURRENT_USE,
          ("%s on rank %d: thread '%s' called while the rank was inside another call;"
                  + " one thread at a time may use a rank, and an op may not")
              .formatted(call, jobRank, Thread.currentThread().getName()));
    }
    if (breakage != null) {
      Throwable cause = breakage;
      leave();
      if (cause instanceof Error error) {
        throw error;
      }
      throw new TuttiException(
          Kind.TRANSPORT,
          "%s on rank %d: an earlier failure left the rank unusable: %s"
              .formatted(call, jobRank, cause),
          cause);
    }
  }

  void leave() {
    BUSY.setRelease(this, 0);
  }

  /** Notes a failure after which a message may be half sent, or a span half filled. */
  void breakWith(Throwable cause) {
    breakage = cause;
  }

  boolean isBroken() {
    return breakage != null;
  }
}
