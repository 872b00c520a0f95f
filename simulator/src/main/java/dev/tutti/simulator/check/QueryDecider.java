package dev.tutti.simulator.check;

import dev.tutti.PointToPoint;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.threads.Activity;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.Scheduler;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A rank's test, cancel, probe or wait for any, which a {@link Move} answers. */
public final class QueryDecider {
  // Polling takes time, and ever more of it, so that a long wait or a deadline is soon reached.
  private static final long LEAST_POLL_NANOS = 100;
  private static final long MOST_POLL_NANOS = 10_000_000;
  private static final int POLLS_PER_DOUBLING = 64;

  private final Activity activity;
  private final Scheduler scheduler;
  private final RankThread rank;
  private @Nullable Query query;
  private List<? extends Call> calls = List.of();
  private int answer = Arbiter.UNDECIDED;
  private long serial;

  /** How often each request, or each pattern of a probe, has missed since it last hit. */
  private final Map<Object, Integer> misses = new HashMap<>();

  /** When each request that the program has not yet learnt of completed. */
  private final Map<Call, Long> completionNumbers = new HashMap<>();

  private long completions;
  private long spentPollingNanos;
  private long clockAfterMiss = -1;

  public QueryDecider(Activity activity, Scheduler scheduler, RankThread rank) {
    this.activity = activity;
    this.scheduler = scheduler;
    this.rank = rank;
  }

  /** See {@link Arbiter#decide}. */
  public int decide(Query asked, List<? extends Call> about) {
    Call first = about.getFirst();
    boolean isSettled =
        asked == Query.PROBE ? first.isDone() : about.size() == 1 && isWithNobody(first);
    int decided = isSettled ? 0 : answer;
    if (decided == Arbiter.UNDECIDED) {
      if (query == null) {
        query = asked;
        calls = about;
        serial++;
        rank.isPolling = asked != Query.AWAIT_ANY && asked != Query.CANCEL;
        activity.deciding.add(rank.number);
      }
      return decided;
    }
    if (decided != Arbiter.MISS) {
      misses.remove(subject(about.get(decided)));
      misses.remove(subject(first));
    }
    query = null;
    rank.isPolling = false;
    calls = List.of();
    answer = Arbiter.UNDECIDED;
    return decided;
  }

  public boolean isOpen() {
    return query != null;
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
    if (query == null) {
      return;
    }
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
                    serial,
                    i,
                    0,
                    () -> answer(i),
                    () -> "rank %d %s %s".formatted(rank.number, verb, calls.get(i)))));
    if (rank.isPolling) {
      Call first = calls.getFirst();
      moves.add(
          new Move(
              new Move.Key(Move.Kind.MISS, rank.number, serial, 0),
              rank.turns,
              misses.getOrDefault(subject(first), 0),
              rank.clockNanos,
              this::miss,
              () -> "rank %d polls %s too early".formatted(rank.number, first)));
    }
  }

  private void miss() {
    misses.merge(subject(calls.getFirst()), 1, Integer::sum);
    if (rank.clockNanos - clockAfterMiss > 10 * LEAST_POLL_NANOS) {
      spentPollingNanos = 0;
    }
    long cost =
        Math.clamp(spentPollingNanos / POLLS_PER_DOUBLING, LEAST_POLL_NANOS, MOST_POLL_NANOS);
    spentPollingNanos += cost;
    rank.clockNanos += cost;
    clockAfterMiss = rank.clockNanos;
    answer(Arbiter.MISS);
  }

  private void answer(int decided) {
    answer = decided;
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
