package dev.tutti.diagnostics.replay;

import static java.util.Objects.requireNonNull;

import dev.tutti.diagnostics.intercept.CallHandler;
import dev.tutti.diagnostics.intercept.JournalCall;
import dev.tutti.diagnostics.intercept.JournaledBackend;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.diagnostics.replay.ReplayStop.Reason;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.front.Front;
import dev.tutti.engine.spi.Failure;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Session;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers a rank's calls from its record, with no engine and no other rank. */
public final class Replayer extends CallHandler {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long SLICE_NANOS = 200_000_000;

  private final long startNanos = System.nanoTime();
  private final Entry.Rank header;
  private final boolean canReceiveNew;
  private final Reports reports;
  private final SentData sent;
  private final ReplayCursor cursor;
  private final Consumer<ReplayStop> listener;
  private @Nullable Thread lastThread;
  private boolean hasSeveralThreads;
  private List<Long> lastTime = List.of(0L);
  private volatile @Nullable ReplayStop stop;
  private @Nullable Throwable thrownAfterStop;

  /**
   * The listener hears of the first stop, before that is thrown.
   *
   * @param allowsOtherData whether the program may send other data than was recorded
   */
  public Replayer(
      Journal journal,
      Journal.RankFile file,
      boolean allowsOtherData,
      Consumer<ReplayStop> listener) {
    super(file.header().rank(), new CallGuard(file.header().rank()));
    this.header = file.header();
    this.reports = new Reports(journal, header.rank());
    this.sent = new SentData(file.entries(), allowsOtherData);
    this.cursor = new ReplayCursor(file.entries(), reports, sent);
    this.listener = listener;
    canReceiveNew = file.entries().version() > 1;
  }

  /** Answers {@code Tutti.open}. */
  public Session open() {
    return Front.session(
        JournaledBackend.open(this, header.host(), header.transport(), Replayer::noEngine));
  }

  @Override
  protected void failing(Throwable cause) {
    throw failed(cause);
  }

  /** Ends the replay because the program threw. */
  public synchronized ReplayStop failed(Throwable cause) {
    ReplayStop first = stop;
    if (first != null) {
      if (!(cause instanceof ReplayStop)) {
        thrownAfterStop = cause;
      }
      return first;
    }
    String report = Failure.thrown(rank(), cause).report();
    String then = cursor.whatFollows(calls()).orElseGet(reports::throwAtEnd);
    return stop(
        new ReplayStop(
            Reason.PROGRAM_FAILED,
            1,
            "%s%nreplay: rank %d threw after call %d; %s"
                .formatted(report, rank(), calls(), then)));
  }

  /** Ends the replay because the program has, and returns the first stop, if there is one. */
  public Optional<ReplayStop> finish() {
    whileIdle(() -> {
      if (stop == null) {
        cursor.expectEnd(calls()).ifPresent(this::stop);
      }
      cursor.close();
    });
    return Optional.ofNullable(stop);
  }

  /** What the program threw of its own after a stop, which may be why it differed. */
  public Optional<Throwable> thrownAfterStop() {
    return Optional.ofNullable(thrownAfterStop);
  }

  /** Describes the differing data that the replay has gone past, if any. */
  public Optional<String> otherData() {
    return sent.summary();
  }

  /** How many calls the program has made. */
  public long callCount() {
    return calls();
  }

  @Override
  protected List<Long> perform(JournalCall call, Supplier<List<Long>> live) {
    // The thread whose call is next may need the rank before this one can go on.
    boolean holdsRank = guard.isHeld();
    try {
      return answer(call);
    } finally {
      if (holdsRank && !guard.isHeld()) {
        guard.take();
      }
    }
  }

  private synchronized List<Long> answer(JournalCall call) {
    hasSeveralThreads |= lastThread != null && !lastThread.equals(call.thread);
    lastThread = call.thread;
    try {
      call.own.number = calls() + 1;
      awaitTurn(() -> cursor.isNext(call));
      number(call);
      ReplayStop first = stop;
      if (first != null) {
        // A try-with-resources block is being left, and must not hide why.
        if (call.method == CallType.CLOSE || call.method == CallType.FREE) {
          return List.of();
        }
        throw first;
      }
      cursor.match(call);
      abortIfAsked(call);
      List<Long> answer = cursor.begin(call).orElseGet(() -> outcome(call));
      lastTime = call.method == CallType.TIME ? answer : lastTime;
      return answer;
    } catch (JournalException e) {
      throw stop(reports.unreadable(call.own.number, Reports.of(call), e));
    } catch (ReplayStop e) {
      throw stop(e);
    } finally {
      notifyAll();
    }
  }

  private List<Long> outcome(JournalCall call) {
    awaitTurn(() -> cursor.isOutcomeNext(call));
    if (stop == null && !cursor.isOutcomeNext(call)) {
      throw reports.differs(
          call.own.number,
          "another thread's call before this one returns",
          Reports.of(call),
          "no thread has made that call");
    }
    ReplayStop first = stop;
    if (first != null) {
      throw first;
    }
    return cursor.answer(call);
  }

  /**
   * Lets the rank's other threads make the calls that the record has first. If none makes any for
   * much longer than it took then, the wait ends, and the call is found to differ.
   */
  private void awaitTurn(BooleanSupplier isTurn) {
    boolean isInterrupted = false;
    long seen = -1;
    long nanosLeft = 0;
    while (stop == null && !isTurn.getAsBoolean() && (hasSeveralThreads || cursor.hasSwitched())) {
      if (seen != calls()) {
        seen = calls();
        nanosLeft = PATIENCE.toNanos() + cursor.nanosAllowedForNext(System.nanoTime() - startNanos);
        notifyAll();
      }
      if (nanosLeft <= 0) {
        break;
      }
      if (guard.isHeld()) {
        guard.share("replay");
        guard.leave();
      }
      long before = System.nanoTime();
      try {
        TimeUnit.NANOSECONDS.timedWait(this, SLICE_NANOS);
      } catch (InterruptedException e) {
        isInterrupted = true;
      }
      // The time that the JVM stands at a breakpoint does not count.
      nanosLeft -= Math.min(SLICE_NANOS, System.nanoTime() - before);
    }
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  protected boolean canReceiveNew() {
    return canReceiveNew;
  }

  @Override
  protected List<Long> performUnrecorded(JournalCall call, Supplier<List<Long>> live) {
    abortIfAsked(call);
    return lastTime;
  }

  @Override
  protected Routine follow(Routine routine, LongSupplier request) {
    return noEngine();
  }

  private void abortIfAsked(JournalCall call) {
    if (call.abortStatus().isPresent()) {
      Failure failure = Failure.aborted(rank(), call.abortStatus().getAsInt(), call.note);
      throw stop(new ReplayStop(Reason.PROGRAM_FAILED, failure.status(), failure.report()));
    }
  }

  /** Every replay that does not reach its end comes through here: the place for a breakpoint. */
  private ReplayStop stop(ReplayStop reason) {
    if (stop == null) {
      stop = otherData().map(text -> reason.adding("replay: before that, " + text)).orElse(reason);
      listener.accept(stop);
    }
    return requireNonNull(stop);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T noEngine() {
    throw new IllegalStateException("a replay makes no real call");
  }
}
