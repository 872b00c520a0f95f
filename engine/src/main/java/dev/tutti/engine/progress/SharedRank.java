package dev.tutti.engine.progress;

import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.ConfinedMemory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What it takes for several threads to use a rank, one of which may be its progress thread. */
final class SharedRank implements CallGuard.Sharing {
  // Threads that only take turns may each use confined memory, at the cost of a search per turn.
  private static final int MOST_CALLS_SEARCHED_AGAIN = 1000;

  private final Progress progress;
  private final CallGuard guard;
  private final Waits waits;
  // Once the open calls have been free of confined memory, the checks of arguments keep them so.
  private boolean isFreeOfConfined;
  private @Nullable ProgressThread progressThread;

  SharedRank(Progress progress, CallGuard guard, Waits waits) {
    this.progress = progress;
    this.guard = guard;
    this.waits = waits;
  }

  @Override
  public void wakeHolder() {
    progress.idleStrategy.wake();
  }

  @Override
  public void admit(Object call, boolean forOthers) {
    if (isFreeOfConfined) {
      return;
    }
    List<Operation> calls = progress.openCalls();
    List<Operation> confined =
        calls.stream().filter(open -> open.usesAny(ConfinedMemory::holds)).toList();
    isFreeOfConfined = confined.isEmpty() && (forOthers || guard.isShared());
    if (confined.isEmpty() && !isFreeOfConfined && calls.size() > MOST_CALLS_SEARCHED_AGAIN) {
      guard.share(call);
    }
    for (Operation open : confined) {
      if (forOthers || waits.count() > 0 || open.usesAny(span -> !span.memory().isAccessible())) {
        throw guard.concurrentUse(
            call,
            ("another thread cannot use the rank while %s is pending, whose memory is for one thread"
                    + " only; use an array, comm.allocate or Arena.ofShared")
                .formatted(open));
      }
    }
  }

  @Override
  public void beginSession() {
    isFreeOfConfined = false;
  }

  @Override
  public void leaving() {
    if (progressThread != null && !progressThread.noteLeaving()) {
      progressThread = null;
    }
  }

  /** The thread ends with the session. */
  void startProgressThread() {
    if (progressThread == null) {
      progressThread = new ProgressThread(progress, guard, waits);
      progressThread.start();
    }
  }
}
