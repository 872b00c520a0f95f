package dev.tutti.simulator.check;

import dev.tutti.PointToPoint;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.Scheduler;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A rank's tests, cancels, probes and waits for any, which {@link Move}s answer. */
public final class QueryDecider {
  // Polling takes time, and ever more of it, so that a long wait or a deadline is soon reached.
  private static final long LEAST_POLL_NANOS = 100;
  private static final long MOST_POLL_NANOS = 10_000_000;
  private static final int POLLS_PER_DOUBLING = 64;

  private final Scheduler scheduler;
  private final RankThread rank;

  /** One thread's question. */
  private static final class OpenQuery {
    final Query query;
    final List<? extends Call> calls;
    final long serial;
    int answer = Arbiter.UNDECIDED;

    OpenQuery(Query query, List<? extends Call> calls, long serial) {
      this.query = query;
      this.calls = calls;
      this.serial = serial;
    }

    boolean isPoll() {
      return query != Query.AWAIT_ANY && query != Query.CANCEL;
    }
  }

  private final Map<Thread, OpenQuery> open = new LinkedHashMap<>(2);
  private long serial;

  /** How often each request, or each pattern of a probe, has missed since it last hit. */
  private final Map<Object, Integer> misses = new HashMap<>();

  /** When each request that the program has not yet learnt of completed. */
  private final Map<Call, Long> completionNumbers = new HashMap<>();

  private long completions;
  private long spentPollingNanos;
  private long clockAfterMiss = -1;

  public QueryDecider(Scheduler scheduler, RankThread rank) {
    this.scheduler = scheduler;
    this.rank = rank;
  }

  /** See {@link Arbiter#decide}. */
  public int decide(Query asked, List<? extends Call> about) {
    Call first = about.getFirst();
    boolean isSettled =
        asked == Query.PROBE ? first.isDone() : about.size() == 1 && isWithNobody(first);
    OpenQuery known = open.get(Thread.currentThread());
    int decided = isSettled ? 0 : known == null ? Arbiter.UNDECIDED : known.answer;
    if (decided == Arbiter.UNDECIDED) {
      if (known == null) {
        OpenQuery opened = new OpenQuery(asked, about, ++serial);
        open.put(Thread.currentThread(), opened);
        rank.isPolling |= opened.isPoll();
      }
      return decided;
    }
    if (decided != Arbiter.MISS) {
      misses.remove(subject(about.get(decided)));
      misses.remove(subject(first));
    }
    open.remove(Thread.currentThread());
    rank.isPolling = !open.isEmpty() && open.values().stream().anyMatch(OpenQuery::isPoll);
    return decided;
  }

  public boolean isOpen() {
    return !open.isEmpty();
  }

  public void completed(Call request) {
    completionNumbers.put(request, ++completions);
  }

  /** Forgets the misses of a request that is over, as it may be started again. */
  public void reported(Call call) {
    misses.remove(call);
    completionNumbers.remove(call);
  }

  public void listMoves(List<Move> moves) {
    for (OpenQuery each : open.values()) {
      if (each.answer == Arbiter.UNDECIDED) {
        listMoves(each, moves);
      }
    }
  }

  private void listMoves(OpenQuery asked, List<Move> moves) {
    Query query = asked.query;
    List<? extends Call> calls = asked.calls;
    boolean allOver =
        calls.stream().allMatch(Call::isDone)
            || calls.stream().anyMatch(call -> call.failure().isPresent());
    String verb = query == Query.CANCEL ? "cancels" : "learns of the completion of";
    // Any of them may have completed first in production. The plain schedule takes the one that did
    // here.
    IntStream.range(0, calls.size())
        .filter(i ->
            query == Query.CANCEL
                || (query == Query.TEST ? i == 0 && allOver : calls.get(i).isDone()))
        .boxed()
        .sorted(Comparator.comparing(i -> completionNumbers.getOrDefault(calls.get(i), 0L)))
        .forEach(i ->
            moves.add(
                rank.move(
                    Move.Kind.HIT,
                    asked.serial,
                    i,
                    0,
                    () -> answer(asked, i),
                    () -> "rank %d %s %s".formatted(rank.number, verb, calls.get(i)))));
    if (asked.isPoll()) {
      Call first = calls.getFirst();
      moves.add(
          new Move(
              new Move.Key(Move.Kind.MISS, rank.number, asked.serial, 0),
              rank.turns,
              misses.getOrDefault(subject(first), 0),
              rank.clockNanos,
              () -> miss(asked),
              () -> "rank %d polls %s too early".formatted(rank.number, first)));
    }
  }

  private void miss(OpenQuery asked) {
    misses.merge(subject(asked.calls.getFirst()), 1, Integer::sum);
    if (rank.clockNanos - clockAfterMiss > 10 * LEAST_POLL_NANOS) {
      spentPollingNanos = 0;
    }
    long cost =
        Math.clamp(spentPollingNanos / POLLS_PER_DOUBLING, LEAST_POLL_NANOS, MOST_POLL_NANOS);
    spentPollingNanos += cost;
    rank.clockNanos += cost;
    clockAfterMiss = rank.clockNanos;
    answer(asked, Arbiter.MISS);
  }

  private void answer(OpenQuery asked, int decided) {
    asked.answer = decided;
    scheduler.wake(rank);
  }

  private static Object subject(Call call) {
    return call.kind() == CallKind.PROBE
        ? List.of(call.group().id(), call.peer(), call.tag())
        : call;
  }

  static boolean isWithNobody(Call call) {
    return (call.kind() == CallKind.SEND || call.kind() == CallKind.RECEIVE)
        && call.peer() == PointToPoint.NO_RANK;
  }
}
