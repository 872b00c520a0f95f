package dev.tutti.engine.progress;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.call.CallGuard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that are blocked in a rank. One of them polls the links for all, and leaves the rank
 * whenever another thread wants it. The others sleep until their wait may be over, or the polling
 * falls to them.
 */
@SuppressWarnings("ReferenceEquality") // Waiters are told apart by identity.
final class Waits {
  /**
   * One blocked call.
   *
   * @param subjects what it waits for
   * @param endsByCompletion whether only the completion of a subject, or a failure, can end it
   * @param whenLong fails what can never complete. Any of the waiting threads may run it.
   */
  record Wait(
      List<Operation> subjects,
      boolean endsByCompletion,
      BooleanSupplier isOver,
      Runnable whenLong) {}

  private static final class Waiter {
    final Thread thread = Thread.currentThread();
    final Wait wait;
    volatile boolean isSignalled;

    Waiter(Wait wait) {
      this.wait = wait;
    }
  }

  private final Progress progress;
  private final CallGuard guard;
  private final Set<Waiter> all = new LinkedHashSet<>(0);
  private final Map<Operation, List<Waiter>> bySubject = new HashMap<>(0);
  private final List<Waiter> forAnyChange = new ArrayList<>(0);
  private @Nullable Waiter poller;

  Waits(Progress progress, CallGuard guard) {
    this.progress = progress;
    this.guard = guard;
  }

  int count() {
    return all.size();
  }

  List<Operation> subjects() {
    return all.stream().flatMap(waiter -> waiter.wait.subjects.stream()).toList();
  }

  /** Blocks, and holds the rank again on return. */
  void await(Wait wait) {
    Waiter self = new Waiter(wait);
    add(self);
    try {
      long attempt = 0;
      while (!wait.isOver.getAsBoolean()) {
        self.isSignalled = false;
        do {
          poller = poller == null ? self : poller;
          attempt = poller == self ? poll(attempt) : sleep(self);
        } while (wait.endsByCompletion && !self.isSignalled);
      }
    } finally {
      remove(self);
    }
  }

  /** Hears that a call of the program is over. */
  void completed(Operation call) {
    if (call.error() != null) {
      all.forEach(this::signal);
    } else {
      bySubject.getOrDefault(call, List.of()).forEach(this::signal);
      changed();
    }
  }

  /** Hears that something has moved. */
  void changed() {
    for (int i = 0; i < forAnyChange.size(); i++) {
      signal(forAnyChange.get(i));
    }
  }

  /** Returns the next attempt. */
  private long poll(long attempt) {
    if (guard.isWanted()) {
      guard.leave();
      takeBack();
      // The other thread may have ended this wait, or the session.
      if (requireNonNull(poller).isSignalled) {
        return 0;
      }
    }
    if (progress.advance() || guard.isWanted()) {
      return 0;
    }
    boolean isLong = progress.idle(attempt);
    if (progress.isSampleDue()) {
      progress.sampleWait(requireNonNull(poller).wait.subjects);
    }
    if (isLong) {
      List.copyOf(all).forEach(waiter -> waiter.wait.whenLong.run());
    }
    return attempt + 1;
  }

  private long sleep(Waiter self) {
    guard.leave();
    boolean isInterrupted = false;
    while (!self.isSignalled) {
      LockSupport.park(this);
      isInterrupted |= Thread.interrupted();
    }
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
    takeBack();
    return 0;
  }

  private void takeBack() {
    guard.take();
    guard.requireUnbroken("a blocked call");
  }

  private void signal(Waiter waiter) {
    waiter.isSignalled = true;
    if (waiter != poller) {
      LockSupport.unpark(waiter.thread);
    }
  }

  private void add(Waiter waiter) {
    all.add(waiter);
    if (waiter.wait.endsByCompletion) {
      for (Operation subject : waiter.wait.subjects) {
        bySubject.computeIfAbsent(subject, _ -> new ArrayList<>(1)).add(waiter);
      }
    } else {
      forAnyChange.add(waiter);
    }
    show();
  }

  private void remove(Waiter waiter) {
    all.remove(waiter);
    if (waiter.wait.endsByCompletion) {
      for (Operation subject : waiter.wait.subjects) {
        bySubject.computeIfPresent(
            subject, (_, waiters) -> waiters.remove(waiter) && waiters.isEmpty() ? null : waiters);
      }
    } else {
      forAnyChange.remove(waiter);
    }
    if (poller == waiter) {
      poller = null;
    }
    if (poller == null && !all.isEmpty()) {
      signal(all.iterator().next());
    }
    show();
  }

  private void show() {
    if (progress.observer != null) {
      progress.observer.waiting(subjects());
    }
  }
}
