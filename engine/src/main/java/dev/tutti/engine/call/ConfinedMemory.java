package dev.tutti.engine.call;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import java.lang.foreign.MemorySegment;

/** Memory that only one thread may touch. In a shared rank, any thread may advance any call. */
public final class ConfinedMemory {
  private static final Thread ANOTHER =
      Thread.ofVirtual().inheritInheritableThreadLocals(false).unstarted(() -> {});

  private ConfinedMemory() {}

  public static boolean holds(Span span) {
    MemorySegment segment = span.memory().segment();
    return span.isOnHost()
        ? segment != null && !segment.isAccessibleBy(ANOTHER)
        : !span.memory().space().allowsSeveralThreads();
  }

  /** Refuses such a span. */
  public static void requireNone(Member member, Object call, Span span) {
    if (holds(span)) {
      throw member.error(
          TuttiException.Kind.CONCURRENT_USE,
          call,
          span
              + " is for one thread only, but this rank communicates on several, or has a progress"
              + " thread; use an array, comm.allocate or Arena.ofShared");
    }
  }
}
