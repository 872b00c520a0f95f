package dev.tutti.simulator;

import dev.tutti.Communicator;
import dev.tutti.engine.spi.Call;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Says who waits for whom, in which call and at which line. */
final class DeadlockReport {
  private static final int MOST_RANKS_SHOWN = 16;
  private static final int MOST_SHOWN_PER_RANK = 4;
  private static final Set<String> LIBRARY_PACKAGES =
      Set.of(
          "dev.tutti",
          "dev.tutti.engine",
          "dev.tutti.exact",
          "dev.tutti.grid",
          "dev.tutti.huge",
          "dev.tutti.index",
          "dev.tutti.partition");

  private DeadlockReport() {}

  static String of(Simulation simulation, List<Rank> blocked) {
    StringBuilder text = new StringBuilder("deadlock: no rank can go on");
    for (Rank rank : blocked.subList(0, Math.min(blocked.size(), MOST_RANKS_SHOWN))) {
      rank.waitingOn.stream()
          .limit(MOST_SHOWN_PER_RANK)
          .forEach(call ->
              text.append(
                  "\n  rank %d waits for %s in %s"
                      .formatted(rank.number, awaited(simulation, call), call)));
      Thread thread = rank.waiter;
      if (thread != null) {
        text.append("\n      at ").append(programFrame(thread.getStackTrace()));
      }
    }
    if (blocked.size() > MOST_RANKS_SHOWN) {
      text.append("\n  and ").append(blocked.size() - MOST_RANKS_SHOWN).append(" more ranks wait");
    }
    return text.toString();
  }

  private static String awaited(Simulation simulation, Call call) {
    int[] absent = call.kind().isCollective() ? simulation.meetings.absentFrom(call) : new int[0];
    int[] ranks = absent.length > 0 ? absent : call.awaitedRanks();
    String names =
        Arrays.stream(ranks)
            .limit(MOST_SHOWN_PER_RANK)
            .mapToObj(rank -> name(simulation, rank))
            .collect(Collectors.joining(", "));
    if (ranks.length > MOST_SHOWN_PER_RANK) {
      return names + " and " + (ranks.length - MOST_SHOWN_PER_RANK) + " more";
    }
    return ranks.length == 0 ? "a condition" : names;
  }

  private static String name(Simulation simulation, int number) {
    if (number == Communicator.ANY_SOURCE) {
      return "any rank";
    }
    Rank rank = simulation.ranks.get(number);
    return "rank " + number + (rank.state == Rank.State.ENDED ? ", which has finished," : "");
  }

  /** The innermost frame of the code that called the library. */
  private static String programFrame(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .dropWhile(frame -> !frame.getClassName().startsWith("dev.tutti.engine."))
        .dropWhile(DeadlockReport::isLibrary)
        .findFirst()
        .map(frame ->
            "%s.%s(%s:%d)"
                .formatted(
                    frame.getClassName(),
                    frame.getMethodName(),
                    frame.getFileName(),
                    frame.getLineNumber()))
        .orElse("an unknown place");
  }

  private static boolean isLibrary(StackTraceElement frame) {
    String name = frame.getClassName();
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return packageName.startsWith("java.") || LIBRARY_PACKAGES.contains(packageName);
  }
}
