package dev.tutti.engine.call;

import dev.tutti.Communicator;
import dev.tutti.Region;
import java.util.function.Supplier;

/**
 * Hears when a rank's threads enter and leave Tutti. Unlike an observer, it needs no operation to
 * look at, so calls keep their fast paths. The caller holds the rank for all but the last two
 * methods.
 */
public interface CallWatcher {
  /** The region of a rank that nobody watches. */
  Region NO_REGION = () -> {};

  /** A call begins. Its name is a {@link CallType} or a string. */
  default void entered(Object call) {}

  /** A thread has the rank again after giving way to another, or takes it for no call. */
  default void resumed() {}

  /** The call that is about to end had these arguments. */
  default void described(Invocation call) {}

  /** A message has started towards a rank of the job, also as part of a collective. */
  default void sent(int jobRank, long bytes) {}

  /** Whether it wants to hear, now, what the rank has just been waiting for. */
  default boolean isSampleDue() {
    return false;
  }

  /** The ranks are the job's, or {@code ANY_SOURCE}. */
  default void waitedFor(int... jobRanks) {}

  /** The thread is about to give the rank up. */
  default void leaving() {}

  default Region region(String name) {
    return NO_REGION;
  }

  /** The process is ending with no session open. The supplier opens one that nobody watches. */
  default void conclude(Supplier<Communicator> world) {}
}
