package dev.tutti.engine.call;

import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time into a rank, and none once its transport has thrown.
 *
 * <p>Until two threads meet here, a call costs one compare-and-set. From then on the rank is
 * shared: threads queue on a fair lock first, and one that waits for a peer gives way to them.
 */
public final class CallGuard {
  /** What the engine does about a rank's being shared. */
  public interface Sharing {
    /** Ends a sleep of the thread that holds the rank. The caller is about to wait for that. */
    default void wakeHolder() {}

    /**
     * Throws if the calling thread, which now holds the rank, must not advance its calls.
     *
     * @param forOthers whether to answer for any other thread instead
     */
    default void admit(Object call, boolean forOthers) {}

    default void beginSession() {}

    /** The holder is about to leave. */
    default void leaving() {}
  }

  private static final long RETRY_NANOS = 50_000;

  public final RankThreads threads = new RankThreads();

  /** Is changed only while no thread is in a call. */
  public @Nullable CallWatcher watcher;

  private final int jobRank;

  // The holder's id. Unlike a reference or a VarHandle, this is quick before it is compiled.
  private final AtomicLong holder = new AtomicLong();
  private final ReentrantLock queue = new ReentrantLock(/* fair= */ true);
  private final AtomicInteger contenders = new AtomicInteger();
  private volatile boolean isShared;
  private boolean holdsQueue;
  private long lastCaller = Thread.currentThread().threadId();
  private Sharing sharing = new Sharing() {};
  private @Nullable Throwable breakage;

  public CallGuard(int jobRank) {
    this.jobRank = jobRank;
  }

  /** Call this before any thread enters. */
  public void use(Sharing sharing) {
    this.sharing = sharing;
  }

  /** Begins a call, which must end with {@link #leave}. */
  public void enter(Object call) {
    long self = Thread.currentThread().threadId();
    if (isShared || !holder.compareAndSet(0, self)) {
      enterShared(call);
    } else if (lastCaller != self) {
      admit(call);
    }
    if (watcher != null) {
      watcher.entered(call);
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

  /** Holds the rank for an action, which may be part of a call. */
  public void holding(Runnable action) {
    if (isHeld()) {
      action.run();
      return;
    }
    take();
    try {
      action.run();
    } finally {
      leave();
    }
  }

  /** Takes the rank with no questions asked, as a call that has left it for a while does. */
  public void take() {
    acquire();
    if (watcher != null) {
      watcher.resumed();
    }
  }

  private void acquire() {
    long self = Thread.currentThread().threadId();
    if (!isShared && holder.compareAndSet(0, self)) {
      return;
    }
    isShared = true;
    contenders.incrementAndGet();
    if (holder.get() != 0 || queue.isLocked()) {
      sharing.wakeHolder();
    }
    queue.lock();
    // Only a thread that came in before the rank was shared holds it without the queue.
    boolean isInterrupted = false;
    while (!holder.compareAndSet(0, self)) {
      sharing.wakeHolder();
      isInterrupted |= Thread.interrupted();
      LockSupport.parkNanos(RETRY_NANOS);
    }
    contenders.decrementAndGet();
    isShared = true; // A new session may have begun meanwhile.
    holdsQueue = true;
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public void leave() {
    if (watcher != null) {
      watcher.leaving();
    }
    if (isShared || holdsQueue) {
      leaveShared();
    } else {
      holder.setRelease(0);
    }
  }

  /** Whether the calling thread holds the rank. */
  public boolean isHeld() {
    return holder.get() == Thread.currentThread().threadId();
  }

  /**
   * Whether another thread's call may begin before the holder's has ended. It stays true for a
   * session.
   */
  public boolean isShared() {
    return isShared;
  }

  /** Prepares for another thread, or refuses the call if there can be none. */
  public void share(Object call) {
    holding(() -> {
      sharing.admit(call, /* forOthers= */ true);
      isShared = true;
    });
  }

  /** Says that a session begins, on the calling thread, which holds the rank. */
  public void beginSession() {
    threads.beginSession();
    isShared = isWanted();
    sharing.beginSession();
  }

  /** Whether a thread waits to take the rank. A holder must look before each sleep. */
  public boolean isWanted() {
    return contenders.get() > 0;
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

  /** The error for a call from inside another. */
  public TuttiException nestedCall(Object call) {
    return concurrentUse(
        call, "it was called from inside another call, which an op or a routine may not do");
  }

  public TuttiException concurrentUse(Object call, String problem) {
    return new TuttiException(
        Kind.CONCURRENT_USE, "%s on rank %d: %s".formatted(call, jobRank, problem));
  }

  /** Notes a failure after which a message may be half sent, or a span half filled. */
  public void breakWith(Throwable cause) {
    breakage = cause;
  }

  public boolean isBroken() {
    return breakage != null;
  }

  private void enterShared(Object call) {
    if (isHeld()) {
      throw nestedCall(call);
    }
    take();
    admit(call);
  }

  private void admit(Object call) {
    try {
      threads.noteCaller();
      sharing.admit(call, /* forOthers= */ false);
      lastCaller = Thread.currentThread().threadId();
    } catch (RuntimeException | Error e) {
      leave();
      throw e;
    }
  }

  private void leaveShared() {
    sharing.leaving();
    boolean unlocks = holdsQueue;
    holdsQueue = false;
    holder.set(0);
    if (unlocks) {
      queue.unlock();
    }
  }
}
