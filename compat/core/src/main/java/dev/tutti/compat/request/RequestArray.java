package dev.tutti.compat.request;

import dev.tutti.Request;
import dev.tutti.TuttiException;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The waits and tests for several requests, which a call of that name makes. */
public record RequestArray(String call, List<RequestHandle> requests) {
  /** A request that has just completed. */
  public record Completed(int index, MpiStatus status) {}

  private boolean hasActive() {
    for (RequestHandle request : requests) {
      if (request.isActive()) {
        return true;
      }
    }
    return false;
  }

  /** Completes all, or else none. */
  public Optional<List<Completed>> all(boolean waits) {
    List<Integer> indices = new ArrayList<>(requests.size());
    for (RequestHandle request : requests) {
      if (!waits && !request.isOver()) {
        return Optional.empty();
      }
      indices.add(indices.size());
    }
    return Optional.of(complete(indices));
  }

  /** Completes one, or none if this does not wait. If none is active, the index is -1. */
  public Optional<Completed> any(boolean waits) {
    if (!hasActive()) {
      return Optional.of(new Completed(-1, MpiStatus.EMPTY));
    }
    int index = firstOver(waits);
    return index < 0
        ? Optional.empty()
        : Optional.of(new Completed(index, requests.get(index).await(call)));
  }

  /** Completes all that are over. There is no list if none is active. */
  public Optional<List<Completed>> some(boolean waits) {
    if (!hasActive()) {
      return Optional.empty();
    }
    int first = firstOver(waits);
    List<Integer> indices = new ArrayList<>();
    for (int i = 0; first >= 0 && i < requests.size(); i++) {
      if (i == first || (requests.get(i).isActive() && requests.get(i).isOver())) {
        indices.add(i);
      }
    }
    return Optional.of(complete(indices));
  }

  private List<Completed> complete(List<Integer> indices) {
    List<Completed> completed = new ArrayList<>(indices.size());
    for (int index : indices) {
      try {
        completed.add(new Completed(index, requests.get(index).await(call)));
      } catch (MpiError e) {
        String problem = "request " + index + " failed: " + e.getMessage();
        throw new MpiError(ErrorClass.IN_STATUS, problem, e.getCause());
      }
    }
    return completed;
  }

  private int firstOver(boolean waits) {
    List<Request> pending = new ArrayList<>(requests.size());
    int[] indices = new int[requests.size()];
    for (int i = 0; i < indices.length; i++) {
      Operation operation = requests.get(i).active();
      if (operation != null) {
        Request request = operation.pending();
        if (request == null) {
          return i;
        }
        indices[pending.size()] = i;
        pending.add(request);
      }
    }
    try {
      int found = waits ? Request.awaitAny(pending) : Request.testAny(pending);
      if (found < 0 && waits) {
        return firstOver(true); // Another thread has cancelled them.
      }
      return found < 0 ? -1 : indices[found];
    } catch (TuttiException e) {
      return indexOfFailed(e);
    }
  }

  /** The failed request must become null, and report to its own handler. */
  private int indexOfFailed(TuttiException failure) {
    for (int i = 0; i < requests.size(); i++) {
      Operation operation = requests.get(i).active();
      if (operation != null && operation.test() && operation.hasFailed()) {
        return i;
      }
    }
    throw failure;
  }
}
