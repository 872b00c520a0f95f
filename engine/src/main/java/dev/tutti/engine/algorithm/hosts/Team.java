package dev.tutti.engine.algorithm.hosts;

import dev.tutti.Span;
import dev.tutti.engine.placement.Fold;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.placement.Subtree;
import dev.tutti.engine.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Those who work together at one level of a collective: the ranks of one host, or a leader for each
 * host. A host's leader is the call's root if that is on it, and otherwise its lowest rank.
 */
abstract sealed class Team {
  /** How two neighbouring runs of members combine their values, the left run's first. */
  record Merge(int leftValues, int rightValues, Fold fold) {}

  final Placement placement;
  final int size;
  final int self;
  private @Nullable Merge[] merges = new Merge[0];

  Team(Placement placement, int size, int self) {
    this.placement = placement;
    this.size = size;
    this.self = self;
  }

  abstract int rankOf(int member, int root);

  /** The member that is the root or is nearest to it. The root may be {@code NO_RANK}. */
  abstract int headFor(int root);

  /** The subtrees whose values a member brings to a reduction. */
  abstract List<Subtree> subtreesOf(int member);

  /** The member that is so many places after this one, round the ring. */
  final int after(int distance) {
    return Math.floorMod(self + distance, size);
  }

  /** In the binomial tree from the head: how far before this member its parent is, or 0. */
  final int distanceToParent(int root) {
    return Integer.lowestOneBit(after(-headFor(root)));
  }

  /**
   * In that tree: how many members this one's subtree has. Its children are 1, 2, 4 ... after it.
   */
  final int subtreeSize(int root) {
    int node = after(-headFor(root));
    return node == 0 ? size : Math.min(Integer.lowestOneBit(node), size - node);
  }

  /** Passes a range from the head down that tree. */
  final void broadcast(Plan plan, int root, Span data, long at, long count) {
    if (distanceToParent(root) > 0) {
      plan.receive(data, at, count, rankOf(after(-distanceToParent(root)), root));
      plan.fence();
    }
    for (int child = Integer.highestOneBit(subtreeSize(root) - 1); child > 0; child /= 2) {
      plan.send(data, at, count, rankOf(after(child), root));
    }
  }

  /** The merge of this member's aligned run of {@code half} members with its sibling. */
  final Merge merge(int half) {
    int level = Integer.numberOfTrailingZeros(half);
    if (level >= merges.length) {
      merges = Arrays.copyOf(merges, level + 1);
    }
    Merge merge = merges[level];
    if (merge == null) {
      int start = self & -(2 * half);
      List<Subtree> left = foldedRun(start, half);
      List<Subtree> right = foldedRun(start + half, half);
      List<Subtree> both = Stream.concat(left.stream(), right.stream()).toList();
      merge = new Merge(left.size(), right.size(), new Fold(both, placement.ranks()));
      merges[level] = merge;
    }
    return merge;
  }

  private List<Subtree> foldedRun(int start, int members) {
    List<Subtree> all =
        IntStream.range(start, Math.min(size, start + members))
            .mapToObj(this::subtreesOf)
            .flatMap(List::stream)
            .toList();
    return new Fold(all, placement.ranks()).results();
  }

  static final class OfHost extends Team {
    private final int host;

    OfHost(Placement placement, int rank) {
      super(placement, placement.sizeOf(placement.hostOf(rank)), placement.indexOf(rank));
      host = placement.hostOf(rank);
    }

    @Override
    int rankOf(int member, int root) {
      return placement.rankOn(host, member);
    }

    @Override
    int headFor(int root) {
      return root >= 0 && placement.hostOf(root) == host ? placement.indexOf(root) : 0;
    }

    @Override
    List<Subtree> subtreesOf(int member) {
      return List.of(Subtree.of(placement.rankOn(host, member)));
    }
  }

  static final class OfLeaders extends Team {
    OfLeaders(Placement placement, int rank) {
      super(placement, placement.hosts(), placement.hostOf(rank));
    }

    @Override
    int rankOf(int member, int root) {
      return root >= 0 && placement.hostOf(root) == member ? root : placement.rankOn(member, 0);
    }

    @Override
    int headFor(int root) {
      return root >= 0 ? placement.hostOf(root) : 0;
    }

    @Override
    List<Subtree> subtreesOf(int member) {
      return placement.foldOn(member).results();
    }
  }
}
