package dev.tutti.simulator;

import dev.tutti.Communicator;
import dev.tutti.engine.spi.Call;
import dev.tutti.simulator.Finding.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes ranks that cannot go on: who waits for whom, in which call and at which line. */
final class Waits {
  private static final int MOST_RANKS_SHOWN = 16;
  private static final int MOST_SHOWN_PER_RANK = 4;

  private Waits() {}

  static Problem deadlock(Simulation simulation, List<Rank> blocked) {
    List<Rank> cycle = cycle(simulation, blocked.getFirst());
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
            .flatMapToInt(call -> Arrays.stream(simulation.meetings.absentFrom(call)))
            .anyMatch(rank -> isOver(simulation.ranks.get(rank)));
    return describe(
        simulation,
        Stream.concat(cycle.stream(), blocked.stream()).distinct().toList(),
        SimulationFailure.Kind.DEADLOCK,
        isSkipped ? Finding.Kind.COLLECTIVE_MISMATCH : Finding.Kind.DEADLOCK,
        heading);
  }

  static Problem polling(Simulation simulation, List<Rank> blocked) {
    String heading =
        "suspected livelock: ranks have polled %d times while nothing else happened"
            .formatted(simulation.setup.pollBudget);
    List<Rank> pollersFirst =
        Stream.concat(blocked.stream().filter(Rank::isPolling), blocked.stream())
            .distinct()
            .toList();
    return describe(
        simulation, pollersFirst, SimulationFailure.Kind.POLLING, Finding.Kind.POLLING, heading);
  }

  private static Problem describe(
      Simulation simulation,
      List<Rank> ranks,
      SimulationFailure.Kind outcome,
      Finding.Kind kind,
      String heading) {
    StringBuilder text = new StringBuilder(heading);
    List<Site> sites = new ArrayList<>();
    for (Rank rank : ranks.subList(0, Math.min(ranks.size(), MOST_RANKS_SHOWN))) {
      String verb = rank.isPolling() ? "polls" : "waits";
      rank.waitingOn.stream()
          .limit(MOST_SHOWN_PER_RANK)
          .forEach(call ->
              text.append(
                  "\n  rank %d %s for %s in %s"
                      .formatted(rank.number, verb, names(simulation, call), call)));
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
  private static List<Rank> cycle(Simulation simulation, Rank start) {
    Set<Rank> path = new LinkedHashSet<>();
    Rank rank = start;
    while (path.add(rank)) {
      List<Rank> next =
          rank.waitingOn.stream()
              .flatMapToInt(call -> Arrays.stream(awaited(simulation, call)))
              .filter(number -> number >= 0)
              .mapToObj(simulation.ranks::get)
              .filter(other -> other.state == Rank.State.BLOCKED)
              .limit(1)
              .toList();
      if (next.isEmpty()) {
        return List.of();
      }
      rank = next.getFirst();
    }
    List<Rank> ranks = List.copyOf(path);
    return ranks.subList(ranks.indexOf(rank), ranks.size());
  }

  private static int[] awaited(Simulation simulation, Call call) {
    int[] absent = simulation.meetings.absentFrom(call);
    return absent.length > 0 ? absent : call.awaitedRanks();
  }

  private static String names(Simulation simulation, Call call) {
    List<String> names =
        Arrays.stream(awaited(simulation, call)).mapToObj(rank -> name(simulation, rank)).toList();
    return names.isEmpty() ? "a condition" : shortened(names, ", ", MOST_SHOWN_PER_RANK);
  }

  private static String shortened(List<String> parts, String separator, int most) {
    return parts.stream().limit(most).collect(Collectors.joining(separator))
        + (parts.size() > most ? " and " + (parts.size() - most) + " more" : "");
  }

  private static String name(Simulation simulation, int number) {
    if (number == Communicator.ANY_SOURCE) {
      return "any rank";
    }
    return "rank " + number + (isOver(simulation.ranks.get(number)) ? ", which has finished," : "");
  }

  private static boolean isOver(Rank rank) {
    return rank.state == Rank.State.ENDED || !rank.engine.isInSession();
  }
}
