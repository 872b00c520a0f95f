package dev.tutti.engine.call;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Knows whether a rank may have more threads than the one that opened it. If it has not, a wait for
 * the rank itself is hopeless. A thread that was there before the opening is unknown until it
 * calls.
 */
public final class RankThreads {
  /** Java offers no other way to hear that a thread makes another, which may be virtual. */
  private static final InheritableThreadLocal<AtomicBoolean> HAS_MADE_THREAD =
      new InheritableThreadLocal<>() {
        @Override
        protected AtomicBoolean childValue(AtomicBoolean flag) {
          flag.set(true);
          return flag;
        }
      };

  private final AtomicBoolean hasOthers = new AtomicBoolean();
  private volatile long opener;

  /** Says that the calling thread opens a session. */
  void beginSession() {
    opener = Thread.currentThread().threadId();
    hasOthers.set(false);
    HAS_MADE_THREAD.set(hasOthers);
  }

  /** Says that the calling thread uses the rank. */
  public void noteCaller() {
    if (Thread.currentThread().threadId() != opener) {
      hasOthers.set(true);
    }
  }

  public boolean mayBeSeveral() {
    return hasOthers.get();
  }
}
