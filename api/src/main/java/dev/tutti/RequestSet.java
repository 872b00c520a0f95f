package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.request.CompletionQueue;
import dev.tutti.request.EngineRequest;
import dev.tutti.request.MappedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Requests of one rank, each with a key, that are handed back as they complete. A call's cost does
 * not grow with the number that are still pending. Any of the rank's threads may use it.
 *
 * {@snippet :
 * double[] results = new double[comm.size()];
 * RequestSet<Integer> pending = new RequestSet<>();
 * for (int worker = 0; comm.isRoot() && worker < comm.size(); worker++) {
 *   pending.add(worker, comm.receiveAsync(Span.of(results).slice(worker, 1), worker, 0));
 * }
 * comm.send(Span.of(new double[] {comm.rank()}), 0, 0);
 * while (!pending.isEmpty()) {
 *   pending.awaitSome().forEach(worker -> System.out.println(results[worker]));
 * }
 * }
 *
 * @param <K> what the program knows a request by
 */
public final class RequestSet<K> {
  private record Entry<K>(K key, Request request) {}

  private final Map<Long, Entry<K>> entries = new ConcurrentHashMap<>();
  private final Queue<Request> failed = new ConcurrentLinkedQueue<>();
  private final AtomicLong added = new AtomicLong();
  private final AtomicReference<@Nullable CompletionQueue> queue = new AtomicReference<>();

  /** An empty set. */
  public RequestSet() {}

  /** Adds a request, which may be complete already. A persistent one is added after each start. */
  public void add(K key, Request request) {
    if (!(MappedRequest.plain(request) instanceof EngineRequest plain)) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT,
          "RequestSet.add: the request is " + request + ", which no communicator made");
    }
    CompletionQueue known = queue.updateAndGet(old -> old == null ? plain.newQueue() : old);
    long number = added.getAndIncrement();
    entries.put(number, new Entry<>(key, plain));
    try {
      requireNonNull(known).add(number, plain);
    } catch (TuttiException refused) {
      entries.remove(number);
      throw refused;
    }
  }

  /** The number of requests that have not been handed back. */
  public int size() {
    return entries.size() + failed.size();
  }

  /** Whether all have been handed back. */
  public boolean isEmpty() {
    return size() == 0;
  }

  /**
   * Waits until some are complete, removes them, and returns their keys. It returns none only if
   * the set is empty.
   *
   * @throws TuttiException if a request has failed. That one is removed, and no other is lost.
   */
  public List<K> awaitSome() {
    return take(true);
  }

  /** Like {@link #awaitSome}, but returns no keys instead of waiting. */
  public List<K> testSome() {
    return take(false);
  }

  private List<K> take(boolean waits) {
    List<K> keys = new ArrayList<>();
    CompletionQueue known = queue.get();
    while (known != null && failed.isEmpty() && !entries.isEmpty()) {
      Entry<K> entry = entries.remove(known.next(waits && keys.isEmpty()));
      if (entry == null) {
        break;
      }
      try {
        entry.request.await();
        keys.add(entry.key);
      } catch (TuttiException e) {
        if (keys.isEmpty()) {
          throw e;
        }
        failed.add(entry.request);
      }
    }
    Request next = keys.isEmpty() ? failed.poll() : null;
    if (next != null) {
      next.await(); // It throws again.
    }
    return keys;
  }
}
