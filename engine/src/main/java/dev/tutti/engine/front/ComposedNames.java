package dev.tutti.engine.front;

import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallName;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows which threads are in methods of one communicator that are written on other calls. */
final class ComposedNames {
  private final Map<Thread, CallName> byThread = new ConcurrentHashMap<>(0);
  // Saves all other calls the look-up.
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicLong collectiveThread = new AtomicLong();

  /** The outermost such method that the calling thread is in. */
  @Nullable CallName ofThisThread() {
    return count.get() == 0 ? null : byThread.get(Thread.currentThread());
  }

  <T> T during(String method, Supplier<T> calls) {
    CallName name = new CallName(method, /* standsForCall= */ false);
    if (byThread.putIfAbsent(Thread.currentThread(), name) != null) {
      return calls.get();
    }
    count.incrementAndGet();
    try {
      return calls.get();
    } finally {
      count.decrementAndGet();
      byThread.remove(Thread.currentThread());
    }
  }

  <T> T duringCollective(
      String method, Supplier<T> calls, Function<String, TuttiException> refusal) {
    long self = Thread.currentThread().threadId();
    long before = collectiveThread.compareAndExchange(0, self);
    if (before != 0 && before != self) {
      throw refusal.apply(method);
    }
    try {
      return during(method, calls);
    } finally {
      collectiveThread.set(before);
    }
  }

  boolean isOtherThreadInCollective() {
    long thread = collectiveThread.get();
    return thread != 0 && thread != Thread.currentThread().threadId();
  }
}
