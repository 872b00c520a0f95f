package dev.tutti.compat.request;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Operations that no program will wait for: buffered sends, or those of freed requests. */
public final class UnwatchedOperations {
  private static final int FIRST_SWEEP = 64;

  private final Queue<Operation> operations = new ConcurrentLinkedQueue<>();
  private final AtomicInteger untilSweep = new AtomicInteger(FIRST_SWEEP);
  private volatile boolean hasReceives;

  public void add(Operation operation) {
    operations.add(operation);
    if (operation.isReceive()) {
      hasReceives = true;
    }
    // Sweeps get rarer as the queue grows, so each operation pays for a constant number of tests.
    if (untilSweep.decrementAndGet() == 0) {
      sweep();
      untilSweep.set(Math.max(FIRST_SWEEP, operations.size()));
    }
  }

  /** After any call, the program may conclude that the message of a freed receive is there. */
  public void deliverReceived() {
    if (hasReceives) {
      hasReceives = false;
      sweep();
    }
  }

  /** Makes a call, and then does {@link #deliverReceived}. */
  public <T> T deliveringAfter(Supplier<T> call) {
    T result = call.get();
    deliverReceived();
    return result;
  }

  /** Waits for the sends, and withdraws the receives that have no message. */
  public void finish() {
    for (Operation next = operations.poll(); next != null; next = operations.poll()) {
      next.cancel();
      next.await();
    }
  }

  private void sweep() {
    for (int left = operations.size(); left > 0; left--) {
      Operation next = operations.poll();
      if (next != null && next.test()) {
        next.await();
      } else if (next != null) {
        operations.add(next);
        if (next.isReceive()) {
          hasReceives = true;
        }
      }
    }
  }
}
