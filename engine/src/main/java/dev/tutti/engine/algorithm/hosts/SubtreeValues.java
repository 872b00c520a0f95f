package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Span;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.placement.Fold;
import dev.tutti.engine.plan.Plan;

/**
 * The values that a rank holds part of the way through a reduction: one for each of the largest
 * subtrees that the ranks it has heard from fill. Only those are combined, so the result has the
 * same bits under every placement. With hosts of 2^k consecutive ranks, there is always one.
 */
final class SubtreeValues {
  private Span span = Workspaces.NO_SPAN;
  private long at;
  private long count;
  private int values;

  /** Starts with this rank's own value. */
  void begin(Span input, long inputAt, long elements) {
    count = elements;
    hold(input, inputAt, 1);
  }

  /** Merges up a tree to the team's head, and says whether that is this rank. */
  boolean collect(Plan plan, Team team, int root) {
    int head = team.headFor(root);
    for (int half = 1; half < team.size; half *= 2) {
      int siblingStart = (team.self ^ half) & -half;
      if (siblingStart >= team.size) {
        continue;
      }
      int peer = team.rankOf(holder(head, siblingStart, half), root);
      if (holder(head, team.self & -(2 * half), 2 * half) != team.self) {
        plan.send(span, at, values * count, peer);
        plan.fence();
        hold(Workspaces.NO_SPAN, 0, 0);
        return false;
      }
      mergeWith(plan, team, half, peer);
    }
    return true;
  }

  /**
   * Merges by recursive doubling, after which every member has all values. Where the right run has
   * fewer members, the left one spreads the result among its own.
   */
  void exchange(Plan plan, Team team) {
    for (int half = 1; half < team.size; half *= 2) {
      int rightStart = (team.self & -(2 * half)) + half;
      int pairs = Math.min(half, team.size - rightStart);
      if (pairs <= 0) {
        continue;
      }
      int position = team.self % half;
      if (position < pairs) {
        int peer = team.rankOf(team.self ^ half, NO_RANK);
        plan.send(span, at, values * count, peer);
        mergeWith(plan, team, half, peer);
      }
      for (int informed = pairs; team.self < rightStart && informed < half; informed *= 2) {
        if (position < informed && position + informed < half) {
          plan.send(span, at, values * count, team.rankOf(team.self + informed, NO_RANK));
        } else if (position >= informed && position < 2 * informed) {
          int merged = team.merge(half).fold().results().size();
          hold(plan.scratch(merged * count), 0, merged);
          plan.receive(span, at, values * count, team.rankOf(team.self - informed, NO_RANK));
          plan.fence();
        }
      }
    }
  }

  /** Delivers the value of the whole fold. */
  void end(Plan plan, Span output, long outputAt) {
    plan.copy(span, at, output, outputAt, count);
    hold(Workspaces.NO_SPAN, 0, 0);
  }

  /** Lists a fold's combinations, on slots of {@code count} elements from an index of a span. */
  static void combine(Plan plan, Fold fold, Span slots, long slotsAt, long count) {
    for (int i = 0; i < fold.combinations().size(); i++) {
      Fold.Combination next = fold.combinations().get(i);
      long leftAt = slotsAt + next.left() * count;
      plan.reduce(slots, leftAt, slots, slotsAt + next.right() * count, slots, leftAt, count);
    }
  }

  private void mergeWith(Plan plan, Team team, int half, int peer) {
    Team.Merge merge = team.merge(half);
    long leftLength = merge.leftValues() * count;
    long rightLength = merge.rightValues() * count;
    boolean isLeft = (team.self & half) == 0;
    Span both = plan.scratch(leftLength + rightLength);
    plan.receive(both, isLeft ? leftLength : 0, isLeft ? rightLength : leftLength, peer);
    plan.copy(span, at, both, isLeft ? 0 : leftLength, values * count);
    plan.fence();

    Fold fold = merge.fold();
    combine(plan, fold, both, 0, count);
    if (fold.results().size() == 1) {
      hold(both, fold.slotOf(0) * count, 1);
      return;
    }
    hold(plan.scratch(fold.results().size() * count), 0, fold.results().size());
    for (int i = 0; i < values; i++) {
      plan.copy(both, fold.slotOf(i) * count, span, i * count, count);
    }
  }

  private void hold(Span span, long at, int values) {
    this.span = span;
    this.at = at;
    this.values = values;
  }

  private static int holder(int head, int start, int members) {
    return head >= start && head < start + members ? head : start;
  }
}
