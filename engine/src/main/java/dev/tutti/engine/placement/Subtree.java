package dev.tutti.engine.placement;

/**
 * A subtree of the fold that every reduction follows: the ranks from one to just before another.
 */
public record Subtree(int start, int end) {
  public static Subtree of(int rank) {
    return new Subtree(rank, rank + 1);
  }

  /** Whether the fold of so many ranks combines this with the other, and this on the left. */
  boolean isLeftOf(Subtree other, int ranks) {
    long pair = 2L * (end - start);
    return other.start == end && start % pair == 0 && other.end == Math.min(start + pair, ranks);
  }
}
