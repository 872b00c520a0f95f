package dev.tutti.diagnostics.intercept;

import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.spi.Routine;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Answers the calls of one rank, which its threads may make at the same time, and numbers them. */
public abstract class CallHandler {
  public final CallGuard guard;
  private final int rank;
  private final Set<Thread> busy = new HashSet<>();
  private long calls;

  protected CallHandler(int rank, CallGuard guard) {
    this.guard = guard;
    this.rank = rank;
  }

  /**
   * Answers a call, which it must {@link #number}. Only a recorder runs {@code live}, which makes
   * the real call.
   */
  protected abstract List<Long> perform(JournalCall call, Supplier<List<Long>> live);

  /** Answers a call that came from inside another, and so has no place in the record. */
  protected abstract List<Long> performUnrecorded(JournalCall call, Supplier<List<Long>> live);

  /** What the engine is to run for a request's routine. */
  protected abstract Routine follow(Routine routine, LongSupplier request);

  /** Hears that the rank's body has thrown. */
  protected abstract void failing(Throwable cause);

  /** As {@link Backend#canReceiveNew}. */
  protected boolean canReceiveNew() {
    return true;
  }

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
  final List<Long> askAnyTime(JournalCall call, Supplier<List<Long>> live) {
    return guard.isHeld() || isBusy() ? performUnrecorded(call, live) : ask(call, live);
  }

  final void runAnyTime(JournalCall call, Runnable live) {
    var _ = askAnyTime(call, () -> noAnswer(live));
  }

  /** Does something while no thread is in a call, or not at all. */
  protected final synchronized void whileIdle(Runnable action) {
    if (busy.isEmpty()) {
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

  /** Gives a call the next number, as it takes its place in the record. */
  protected final synchronized void number(JournalCall call) {
    call.own.number = ++calls;
  }

  /** The number of the latest call. */
  protected final synchronized long calls() {
    return calls;
  }

  private synchronized boolean isBusy() {
    return busy.contains(Thread.currentThread());
  }

  private synchronized void enter(JournalCall call) {
    if (!busy.add(Thread.currentThread())) {
      throw guard.nestedCall(call.summary().name());
    }
  }

  private synchronized void leave() {
    busy.remove(Thread.currentThread());
  }
}
