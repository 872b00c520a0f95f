package dev.tutti.compat.request;

import dev.tutti.Request;
import dev.tutti.RequestSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Operations that no program will wait for: buffered sends, or those of freed requests. */
public final class UnwatchedOperations {
  private final RequestSet<Operation> pending = new RequestSet<>();
  // In order, because a replay must cancel them as the recorded run did.
  private final Set<Operation> receives = Collections.synchronizedSet(new LinkedHashSet<>());
  private volatile boolean isUsed;

  public void add(Operation operation) {
    Request request = operation.pending();
    if (request != null) {
      isUsed = true;
      if (operation.isReceive()) {
        receives.add(operation);
      }
      pending.add(operation, request);
    }
  }

  public int size() {
    return pending.size();
  }

  /** After any call, the program may conclude that an operation is over, and use its buffer. */
  public void sweep() {
    if (isUsed) {
      pending.testSome().forEach(this::complete);
    }
  }

  /** Makes a call, and then a sweep. */
  public <T> T sweepingAfter(Supplier<T> call) {
    T result = call.get();
    sweep();
    return result;
  }

  /** Waits for the sends, and withdraws the receives that have no message. */
  public void finish() {
    List.copyOf(receives).forEach(Operation::cancel);
    while (!pending.isEmpty()) pending.awaitSome().forEach(this::complete);
  }

  private void complete(Operation operation) {
    receives.remove(operation);
    operation.await();
  }
}
