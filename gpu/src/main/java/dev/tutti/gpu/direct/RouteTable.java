package dev.tutti.gpu.direct;

import dev.tutti.gpu.Route;
import dev.tutti.gpu.Route.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** The fastest way to each rank that is still worth trying, and why it is no faster. */
final class RouteTable {
  private final IntFunction<Route> atFirst;
  private final Map<Integer, Route> best = new HashMap<>();

  // Where the latest message took a slower way, for a reason of its own.
  private final Map<Integer, Route> detours = new HashMap<>();

  private final Map<Path, Long> messages = new EnumMap<>(Path.class);

  RouteTable(IntFunction<Route> atFirst) {
    this.atFirst = atFirst;
  }

  Path bestPath(int rank) {
    return best(rank).path();
  }

  Route latest(int rank) {
    return detours.getOrDefault(rank, best(rank));
  }

  void giveUp(int rank, Path failed, String reason) {
    Route old = latest(rank);
    if (old.path() == failed) {
      best.put(
          rank,
          failed == Path.DIRECT
              ? new Route(Path.SHARED, reason)
              : new Route(Path.TRANSPORT, old.reason() + "; " + reason));
      detours.remove(rank);
    }
  }

  void count(Path taken) {
    messages.merge(taken, 1L, Long::sum);
  }

  long messagesOn(Path path) {
    return messages.getOrDefault(path, 0L);
  }

  /** Starts a message from the rank. */
  void begin(int rank, IpcHandle handle) {
    detours.remove(rank);
    if (!handle.exists() && bestPath(rank) == Path.DIRECT) {
      String reason = "the sender gave no IPC handle: " + handle.whyNone();
      detours.put(rank, new Route(Path.SHARED, reason));
    }
  }

  Route best(int rank) {
    return best.computeIfAbsent(rank, atFirst::apply);
  }
}
