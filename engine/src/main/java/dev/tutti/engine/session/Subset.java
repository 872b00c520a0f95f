package dev.tutti.engine.session;

import static java.util.stream.Collectors.joining;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.schedule.RoutineTask;
import dev.tutti.engine.spi.Group;
import dev.tutti.spi.Routine;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a group of listed ranks, which alone take part. Cost: log n rounds of one number. */
final class Subset {
  private static final int MOST_RANKS_SHOWN = 8;

  private Subset() {}

  static Group agree(Endpoint parent, Invocation call, int bid) {
    int[] ranks = checked(parent.member, call.ranks);
    if (ranks.length == 1) {
      return Group.of(bid, new int[] {parent.member.jobRank(ranks[0])});
    }
    int self = IntStream.range(0, ranks.length).filter(i -> ranks[i] == parent.member.rank).sum();
    // Ranks whose lists differ do not hear one another, rather than make groups that differ.
    long tag =
        IntStream.of(ranks)
            .asLongStream()
            .reduce(1, (hash, rank) -> hash * 0x9E3779B97F4A7C15L + rank);
    Span highest = Span.of(new int[] {bid, 0});
    Routine rounds =
        (steps, _) -> {
          for (int distance = 1; distance < ranks.length; distance *= 2) {
            steps.send(highest, 0, 1, ranks[(self + distance) % ranks.length], tag);
            steps.receive(highest, 1, 1, ranks[Math.floorMod(self - distance, ranks.length)], tag);
            steps.fence();
            steps.reduce(Op.MAX, highest, 0, highest, 1, highest, 0, 1);
          }
          return false;
        };
    Operation task =
        new RoutineTask(parent, null, parent.context(Contexts.SUBSETS), describe(ranks), rounds);
    task.within = call.within;
    task.start();
    parent.progress.await(task);
    task.throwIfFailed();
    return Group.of(highest.getInt(0), IntStream.of(ranks).map(parent.member::jobRank).toArray());
  }

  private static int[] checked(Member member, int @Nullable [] ranks) {
    if (ranks == null) {
      throw member.invalid(CallType.SUBSET, "the ranks are null");
    }
    Set<Integer> seen = new HashSet<>();
    for (int rank : ranks) {
      if (rank < 0 || rank >= member.group.size()) {
        throw Checks.notARank(member, CallType.SUBSET, "rank", rank);
      }
      if (!seen.add(rank)) {
        throw member.invalid(describe(ranks), "rank " + rank + " is listed twice");
      }
    }
    if (!seen.contains(member.rank)) {
      throw member.invalid(
          describe(ranks), "this rank is not listed, and only the listed ranks call");
    }
    return ranks;
  }

  private static String describe(int[] ranks) {
    return IntStream.of(ranks)
        .limit(MOST_RANKS_SHOWN)
        .mapToObj(String::valueOf)
        .collect(joining(", ", "subset(", ranks.length > MOST_RANKS_SHOWN ? ", ...)" : ")"));
  }
}
