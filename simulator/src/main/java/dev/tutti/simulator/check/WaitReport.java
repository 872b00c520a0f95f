package dev.tutti.simulator.check;

import dev.tutti.Communicator;
import dev.tutti.engine.spi.Call;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.outcome.SourceLines;
import dev.tutti.simulator.threads.RankThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes ranks that cannot go on: who waits for whom, in which call and at which line. */
public final class WaitReport {
  private static final int MOST_RANKS_SHOWN = 16;
  private static final int MOST_SHOWN_PER_RANK = 4;

  private final List<RankThread> all;
  private final CollectiveMatcher collectives;
  private final IntPredicate isInSession;

  public WaitReport(List<RankThread> all, CollectiveMatcher collectives, IntPredicate isInSession) {
    this.all = all;
    this.collectives = collectives;
    this.isInSession = isInSession;
  }

  public Problem deadlock(List<RankThread> blocked) {
    List<RankThread> cycle = cycle(blocked.getFirst());
    String heading = "deadlock: no rank can go on";
    if (!cycle.isEmpty()) {
      heading +=
          "; the wait cycle is "
              + shortened(
                  Stream.concat(cycle.stream(), Stream.of(cycle.getFirst()))
                      .map(rank -> "" + rank.number)
                      .toList(),
                  " -> ",
                  MOST_RANKS_SHOWN);
    }
    boolean isSkipped =
        blocked.stream()
            .flatMap(rank -> rank.waitingOn.stream())
            .flatMapToInt(call -> Arrays.stream(collectives.absentFrom(call)))
            .anyMatch(rank -> isOver(all.get(rank)));
    return describe(
        Stream.concat(cycle.stream(), blocked.stream()).distinct().toList(),
        SimulationFailure.Kind.DEADLOCK,
        isSkipped ? Finding.Kind.COLLECTIVE_MISMATCH : Finding.Kind.DEADLOCK,
        heading);
  }

  public Problem polling(long pollBudget, List<RankThread> blocked) {
    String heading =
        "suspected livelock: ranks have polled %d times while nothing else happened"
            .formatted(pollBudget);
    List<RankThread> pollersFirst =
        Stream.concat(blocked.stream().filter(rank -> rank.isPolling), blocked.stream())
            .distinct()
            .toList();
    return describe(pollersFirst, SimulationFailure.Kind.POLLING, Finding.Kind.POLLING, heading);
  }

  private Problem describe(
      List<RankThread> ranks, SimulationFailure.Kind outcome, Finding.Kind kind, String heading) {
    StringBuilder text = new StringBuilder(heading);
    List<Site> sites = new ArrayList<>();
    for (RankThread rank : ranks.subList(0, Math.min(ranks.size(), MOST_RANKS_SHOWN))) {
      String verb = rank.isPolling ? "polls" : "waits";
      rank.waitingOn.stream()
          .limit(MOST_SHOWN_PER_RANK)
          .forEach(call ->
              text.append(
                  "\n  rank %d %s for %s in %s".formatted(rank.number, verb, names(call), call)));
      Thread thread = rank.waiter;
      sites.add(new Site(rank.number, thread == null ? "" : SourceLines.of(thread)));
      text.append("\n      at ").append(sites.getLast().sourceLine());
    }
    if (ranks.size() > MOST_RANKS_SHOWN) {
      ranks.stream().skip(MOST_RANKS_SHOWN).forEach(rank -> sites.add(new Site(rank.number, "")));
      text.append("\n  and ").append(ranks.size() - MOST_RANKS_SHOWN).append(" more ranks wait");
    }
    return Problem.ending(outcome, kind, text.toString(), sites);
  }

  /** Follows the first blocked rank that each waits for, until one comes up again. */
  private List<RankThread> cycle(RankThread start) {
    Set<RankThread> path = new LinkedHashSet<>();
    RankThread rank = start;
    while (path.add(rank)) {
      List<RankThread> next =
          rank.waitingOn.stream()
              .flatMapToInt(call -> Arrays.stream(awaited(call)))
              .filter(number -> number >= 0)
              .mapToObj(all::get)
              .filter(other -> other.state == RankThread.State.BLOCKED)
              .limit(1)
              .toList();
      if (next.isEmpty()) {
        return List.of();
      }
      rank = next.getFirst();
    }
    List<RankThread> ranks = List.copyOf(path);
    return ranks.subList(ranks.indexOf(rank), ranks.size());
  }

  private int[] awaited(Call call) {
    int[] absent = collectives.absentFrom(call);
    return absent.length > 0 ? absent : call.awaitedRanks();
  }

  private String names(Call call) {
    List<String> names = Arrays.stream(awaited(call)).mapToObj(rank -> name(rank)).toList();
    return names.isEmpty()
        ? "a condition"
        : shortened(names, ", ", MOST_SHOWN_PER_RANK).replace(",,", ",");
  }

  private static String shortened(List<String> parts, String separator, int most) {
    return parts.stream().limit(most).collect(Collectors.joining(separator))
        + (parts.size() > most ? " and " + (parts.size() - most) + " more" : "");
  }

  private String name(int number) {
    if (number == Communicator.ANY_SOURCE) {
      return "any rank";
    }
    return "rank " + number + (isOver(all.get(number)) ? ", which has finished," : "");
  }

  private boolean isOver(RankThread rank) {
    return rank.state == RankThread.State.ENDED || !isInSession.test(rank.number);
  }
}
