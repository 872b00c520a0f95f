package dev.tutti.engine.progress;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rank's incomplete asynchronous calls, which keep their spans reachable. Oldest first. */
public final class PendingCalls {
  static final int LIMIT = 1 << 20;

  private int count;
  private @Nullable Operation first;
  private @Nullable Operation last;

  public boolean isEmpty() {
    return first == null;
  }

  boolean isFull() {
    return count >= LIMIT;
  }

  void add(Operation operation) {
    count++;
    operation.isListed = true;
    operation.previousPending = last;
    if (last == null) {
      first = operation;
    } else {
      last.nextPending = operation;
    }
    last = operation;
  }

  void remove(Operation operation) {
    if (!operation.isListed) {
      return;
    }
    Operation previous = operation.previousPending;
    Operation next = operation.nextPending;
    if (previous == null) {
      first = next;
    } else {
      previous.nextPending = next;
    }
    if (next == null) {
      last = previous;
    } else {
      next.previousPending = previous;
    }
    count--;
    operation.isListed = false;
    operation.previousPending = null;
    operation.nextPending = null;
  }

  public List<Operation> toList() {
    List<Operation> all = new ArrayList<>();
    for (Operation operation = first; operation != null; operation = operation.nextPending) {
      all.add(operation);
    }
    return all;
  }
}
