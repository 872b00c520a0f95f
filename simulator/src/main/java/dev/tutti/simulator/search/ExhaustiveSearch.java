package dev.tutti.simulator.search;

import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.run.Simulation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Enumerates schedules depth first, branching only on {@link Move}s. Nothing else matters to ranks
 * that share no memory: in which order they run cannot be seen, and buffering is a move where it
 * could let more happen.
 *
 * <p>Moves of different ranks commute. So a move that an earlier branch has tried stays asleep in
 * later branches until its rank makes another, and a run in which only such moves remain is
 * dropped.
 */
public final class ExhaustiveSearch implements Choices {
  /** How often in a row a poll is made to miss what it could have hit. */
  public static final int MOST_MISSES = 2;

  private static final class Branch {
    final int options;
    int taken;

    Branch(int options) {
      this.options = options;
    }
  }

  private final List<Branch> path = new ArrayList<>();
  private final Set<Move.Key> asleep = new HashSet<>();
  private int depth;
  private boolean matchesLate;
  private boolean anyCancelled;
  private boolean hasLimitedPolls;
  private boolean hasDiverged;

  /** Moves on from the run that has just ended, and says whether there is another. */
  public boolean advance(Simulation ended) {
    hasDiverged |= depth < path.size();
    anyCancelled |= ended.hasCancelled();
    depth = 0;
    asleep.clear();
    while (!path.isEmpty() && ++path.getLast().taken == path.getLast().options) {
      path.removeLast();
    }
    if (path.isEmpty() && anyCancelled && !matchesLate) {
      matchesLate = true;
      return true;
    }
    return !path.isEmpty();
  }

  /** Whether some poll could have missed more often than was tried. */
  boolean hasLimitedPolls() {
    return hasLimitedPolls;
  }

  /** Whether the same choices have led to different alternatives, which voids the enumeration. */
  public boolean hasDiverged() {
    return hasDiverged;
  }

  @Override
  public int choose(Choice choice, int rank, int options) {
    return choice == Choice.LATE_MATCHING && matchesLate ? 1 : 0;
  }

  @Override
  public int pick(List<Move> moves) {
    hasLimitedPolls |= moves.stream().anyMatch(ExhaustiveSearch::isStale);
    if (moves.stream().allMatch(move -> move.isOptional() || isStale(move))) {
      return wake(moves, 0);
    }
    int[] candidates =
        IntStream.range(0, moves.size())
            .filter(i -> !isStale(moves.get(i)) && !asleep.contains(moves.get(i).key()))
            .toArray();
    if (candidates.length == 0) {
      return ABANDON;
    }
    int taken = candidates.length == 1 ? 0 : branch(candidates.length);
    for (int tried = 0; tried < taken; tried++) {
      asleep.add(moves.get(candidates[tried]).key());
    }
    return wake(moves, candidates[taken]);
  }

  private int branch(int options) {
    if (depth == path.size()) {
      path.add(new Branch(options));
    }
    Branch branch = path.get(depth++);
    hasDiverged |= branch.options != options;
    return Math.min(branch.taken, options - 1);
  }

  /** Optional moves commute with all others, so they neither wake nor are woken. */
  private int wake(List<Move> moves, int index) {
    Move move = moves.get(index);
    if (!move.isOptional()) {
      asleep.removeIf(key -> key.rank() == move.key().rank() && !key.kind().isOptional());
    }
    return index;
  }

  private static boolean isStale(Move move) {
    return move.isMiss() && move.misses() >= MOST_MISSES;
  }
}
