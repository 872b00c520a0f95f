package dev.tutti.diagnostics.intercept;

import dev.tutti.engine.call.CallGuard;
import dev.tutti.spi.Routine;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Answers the calls of one rank, one at a time, and numbers them. */
public abstract class CallHandler {
  final CallGuard guard;
  private final int rank;
  private boolean isBusy;
  private long calls;

  protected CallHandler(int rank, CallGuard guard) {
    this.guard = guard;
    this.rank = rank;
  }

  /** Answers a call. Only a recorder runs {@code live}, which makes the real call. */
  protected abstract List<Long> perform(JournalCall call, Supplier<List<Long>> live);

  /** Answers a call that came during another, and so has no place in the record. */
  protected abstract List<Long> performUnrecorded(JournalCall call, Supplier<List<Long>> live);

  /** What the engine is to run for a request's routine. */
  protected abstract Routine follow(Routine routine, LongSupplier request);

  /** Hears that the rank's body has thrown. */
  protected abstract void failing(Throwable cause);

  final List<Long> ask(JournalCall call, Supplier<List<Long>> live) {
    enter(call);
    try {
      return perform(call, live);
    } finally {
      leave();
    }
  }

  final void run(JournalCall call, Runnable live) {
    var _ = ask(call, () -> noAnswer(live));
  }

  /** For the calls that the engine accepts even during another, as from inside an op. */
  final synchronized List<Long> askAnyTime(JournalCall call, Supplier<List<Long>> live) {
    return isBusy ? performUnrecorded(call, live) : ask(call, live);
  }

  final void runAnyTime(JournalCall call, Runnable live) {
    var _ = askAnyTime(call, () -> noAnswer(live));
  }

  /** Does something between two calls, or not at all. */
  protected final synchronized void whileIdle(Runnable action) {
    if (!isBusy) {
      action.run();
    }
  }

  private static List<Long> noAnswer(Runnable live) {
    live.run();
    return List.of();
  }

  protected final int rank() {
    return rank;
  }

  /** The number of the current or last call. */
  protected final synchronized long calls() {
    return calls;
  }

  private synchronized void enter(JournalCall call) {
    if (isBusy) {
      throw guard.concurrentUse(call.summary().name());
    }
    isBusy = true;
    call.own.number = ++calls;
  }

  private synchronized void leave() {
    isBusy = false;
  }
}
