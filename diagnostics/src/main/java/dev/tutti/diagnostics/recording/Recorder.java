package dev.tutti.diagnostics.recording;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.diagnostics.intercept.CallHandler;
import dev.tutti.diagnostics.intercept.CallOutcome;
import dev.tutti.diagnostics.intercept.JournalCall;
import dev.tutti.diagnostics.intercept.JournaledBackend;
import dev.tutti.diagnostics.intercept.SourceLine;
import dev.tutti.diagnostics.journal.CallSummary;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.Thrown;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Failure;
import dev.tutti.spi.Routine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a rank's calls for real, and writes each down before it starts and before it returns. */
public final class Recorder extends CallHandler implements AutoCloseable {
  private final RankLog log;

  // A loop that polls in vain is counted, not written call by call.
  private @Nullable CallSummary lastMiss;
  private List<Long> lastAnswer = List.of();
  private @Nullable JournalCall unwritten;
  private long lastNestedRun;
  // The call that the last record has left open, or 0, and the thread that made it.
  private long openCall;
  private @Nullable Thread lastThread;

  /** Starts a rank's file. If that fails, now or later, the job ends through the backend. */
  public Recorder(Path folder, long jobId, Backend first) {
    super(first.rank(), first.guard());
    log = RankLog.start(folder, jobId, first);
  }

  /** Records a world that has just been opened. */
  public Backend open(Backend live) {
    return JournaledBackend.open(this, live.hostName(), live.transport(), () -> live);
  }

  @Override
  protected void failing(Throwable cause) {
    try {
      failed(() -> Failure.thrown(rank(), cause));
    } catch (RuntimeException | Error unrecorded) {
      // The heap may be full, and the job must end for the real cause.
      cause.addSuppressed(unrecorded);
    }
  }

  /** Hands the counted polls to the system, which has all other calls. Any thread may call it. */
  public void writeCountedPolls() {
    log.flushRepeats();
  }

  /** Closes the file, which a process that ends need not do. */
  @Override
  public void close() {
    log.close();
  }

  @Override
  protected List<Long> perform(JournalCall call, Supplier<List<Long>> live) {
    begin(call);
    List<Long> answer;
    try {
      answer = live.get();
    } catch (RuntimeException | Error e) {
      end(call, mayHaveWritten(call, e), List.of(), Optional.of(Thrown.of(e)));
      throw e;
    }
    end(call, answer);
    return answer;
  }

  private synchronized void begin(JournalCall call) {
    catchUp();
    number(call);
    unwritten = call;
    if (!call.summary().equals(lastMiss) || !call.thread.equals(lastThread)) {
      catchUp();
      log.flush();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void end(JournalCall call, List<Long> answer) {
    boolean isMiss = call.method.isPoll() && call.subjects.stream().noneMatch(each -> each.isNews);
    if (isMiss && unwritten == call && answer.equals(lastAnswer)) {
      unwritten = null;
      log.repeat();
      return;
    }
    // A repeat stands for the last call that began.
    boolean canRepeat = isMiss && call.own.number == calls();
    end(call, call.method == CallType.CLOSE, answer, Optional.empty());
    lastMiss = canRepeat ? call.summary() : null;
    lastAnswer = answer;
  }

  private synchronized void end(
      JournalCall call, boolean alsoPending, List<Long> answer, Optional<Thrown> thrown) {
    catchUp();
    switchTo(call, call.own.number);
    deliver(call, alsoPending);
    log.write(new Entry.Returned(log.nanos(), answer, thrown), List.of());
    log.flush();
    openCall = 0;
    lastMiss = null;
  }

  /** Says whose records follow, unless a reader would expect those anyway. */
  private void switchTo(JournalCall call, long number) {
    if (openCall != number || (lastThread != null && !lastThread.equals(call.thread))) {
      log.write(new Entry.Switched(number), List.of());
    }
    lastThread = call.thread;
    openCall = call.own.number;
  }

  @Override
  protected List<Long> performUnrecorded(JournalCall call, Supplier<List<Long>> live) {
    call.abortStatus()
        .ifPresent(status -> failed(() -> Failure.aborted(rank(), status, call.note)));
    return live.get();
  }

  @Override
  protected Routine follow(Routine routine, LongSupplier request) {
    return new RecordedRoutine(this, routine, request);
  }

  long nextNestedRun() {
    return --lastNestedRun;
  }

  synchronized void stepped(
      Entry.Step step, long run, long index, int peer, long tag, List<Span> data) {
    catchUp();
    log.write(new Entry.Stepped(log.nanos(), step, run, index, peer, tag), data);
    log.flush();
  }

  private synchronized void failed(Supplier<Failure> failure) {
    log.write(new Entry.Failed(log.nanos(), failure.get().report()), List.of());
    log.flush();
  }

  /** Writes the current call, unless that is done. */
  private void catchUp() {
    JournalCall call = unwritten;
    unwritten = null;
    if (call != null) {
      lastMiss = null;
      switchTo(call, 0);
      log.write(
          new Entry.Called(log.nanos(), call.summary(), call.note, SourceLine.ofCaller()),
          call.data());
    }
  }

  /** A failed wait does not say which requests it has completed, so all their memory is kept. */
  private void deliver(JournalCall call, boolean alsoPending) {
    for (CallOutcome handle : call.subjects) {
      List<Span> data = handle.isNews || alsoPending ? handle.written() : List.of();
      if (handle.isNews || !data.isEmpty()) {
        log.write(new Entry.Delivered(handle.number, handle.isNews, handle.status), data);
        handle.isNews = false;
      }
    }
  }

  private static boolean mayHaveWritten(JournalCall call, Throwable thrown) {
    return call.method.isOnRequests()
        || !(thrown instanceof TuttiException e
            && e.kind() == TuttiException.Kind.INVALID_ARGUMENT);
  }
}
