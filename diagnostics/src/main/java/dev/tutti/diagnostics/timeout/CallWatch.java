package dev.tutti.diagnostics.timeout;

import static java.util.stream.Collectors.joining;

import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Observer;
import dev.tutti.launcher.Whereabouts;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a rank's open calls where another thread can look at them. */
public final class CallWatch implements Observer {
  private static final int MOST_CALLS_SHOWN = 4;
  // A rank that has asked in vain this recently is taken to be polling.
  private static final long POLLING_NANOS = 500_000_000;

  private final Set<Call> pending = new LinkedHashSet<>();
  private List<? extends Call> awaited = List.of();
  private Thread caller = Thread.currentThread();
  private @Nullable Call lastProbe;
  private @Nullable Query lastMiss;
  private long lastMissNanos;

  @Override
  public synchronized void started(Call call) {
    caller = Thread.currentThread();
    if (call.kind() == CallKind.PROBE) {
      lastProbe = call;
    } else if (call.isAsync()) {
      pending.add(call);
    }
  }

  @Override
  public synchronized void completed(Call call) {
    pending.remove(call);
  }

  @Override
  public synchronized void waiting(List<? extends Call> calls) {
    caller = Thread.currentThread();
    awaited = calls;
  }

  @Override
  public synchronized void answered(Query query, long answer) {
    boolean isMiss =
        switch (query) {
          case TEST, PROBE -> answer == 0;
          case TEST_ANY -> answer < 0;
          default -> false;
        };
    if (isMiss) {
      lastMiss = query;
      lastMissNanos = System.nanoTime();
    }
  }

  /** Reads the engine's calls from outside, so it may throw if the rank is not standing still. */
  public synchronized Whereabouts whereabouts() {
    if (!awaited.isEmpty()) {
      Call first = awaited.getFirst();
      String verb = awaited.size() > 1 ? "awaits any of " : first.isAsync() ? "awaits " : "is in ";
      String meeting = awaited.size() == 1 ? meeting(first) : "";
      return new Whereabouts(caller, verb + list(awaited), meeting, ranksFor(awaited));
    }
    boolean polls = lastMiss != null && System.nanoTime() - lastMissNanos < POLLING_NANOS;
    if (polls && lastMiss == Query.PROBE && lastProbe != null) {
      int peer = lastProbe.peer();
      int source = peer < 0 ? peer : lastProbe.group().jobRank(peer);
      return new Whereabouts(caller, "polls with " + lastProbe, "", List.of(source));
    }
    List<Call> open = List.copyOf(pending);
    if (polls && !open.isEmpty()) {
      return new Whereabouts(caller, "polls " + list(open), "", ranksFor(open));
    }
    return new Whereabouts(caller, "", "", List.of());
  }

  private static String list(List<? extends Call> calls) {
    int hidden = calls.size() - MOST_CALLS_SHOWN;
    return calls.stream().limit(MOST_CALLS_SHOWN).map(Call::toString).collect(joining(", "))
        + (hidden > 0 ? " and " + hidden + " more" : "");
  }

  /** The same text on all ranks that are in one collective. */
  private static String meeting(Call call) {
    Group group = call.group();
    return CallType.of(call).isCollective()
        ? "%d %d %d %s".formatted(group.id(), group.jobRank(0), call.tag(), CallType.of(call))
        : "";
  }

  private static List<Integer> ranksFor(List<? extends Call> calls) {
    return calls.stream().flatMapToInt(CallWatch::ranksFor).distinct().sorted().boxed().toList();
  }

  /** An algorithm's next partner may only be waiting too, so the whole group is named instead. */
  private static IntStream ranksFor(Call call) {
    int[] partners = call.awaitedRanks();
    CallType type = CallType.of(call);
    boolean needsAll = type.needsAll || (type.isCollective() && partners.length == 0);
    return needsAll
        ? IntStream.range(0, call.group().size())
            .filter(rank -> rank != call.rank())
            .map(call.group()::jobRank)
        : Arrays.stream(partners);
  }
}
