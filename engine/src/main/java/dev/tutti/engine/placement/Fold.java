package dev.tutti.engine.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the values of some subtrees are combined as far as the fold allows. Each value has a slot, in
 * the order in which the subtrees were given, and a combination replaces its left operand.
 */
public final class Fold {
  /** The slots of two operands. */
  public record Combination(int left, int right) {}

  private final List<Combination> combinations = new ArrayList<>();
  private final List<Subtree> results = new ArrayList<>();
  private final List<Integer> resultSlots = new ArrayList<>();

  /** For subtrees that do not overlap, of a fold of so many ranks. */
  public Fold(List<Subtree> subtrees, int ranks) {
    IntStream.range(0, subtrees.size())
        .boxed()
        .sorted(Comparator.comparingInt(slot -> subtrees.get(slot).start()))
        .forEachOrdered(slot -> append(subtrees.get(slot), slot, ranks));
  }

  private void append(Subtree subtree, int slot, int ranks) {
    if (results.isEmpty() || !results.getLast().isLeftOf(subtree, ranks)) {
      results.add(subtree);
      resultSlots.add(slot);
      return;
    }
    int leftSlot = resultSlots.removeLast();
    combinations.add(new Combination(leftSlot, slot));
    append(new Subtree(results.removeLast().start(), subtree.end()), leftSlot, ranks);
  }

  /** What to combine, in this order. */
  public List<Combination> combinations() {
    return combinations;
  }

  /** The subtrees that are left, from left to right. */
  public List<Subtree> results() {
    return results;
  }

  /** The slot that holds the value of one of the {@link #results}. */
  public int slotOf(int result) {
    return resultSlots.get(result);
  }
}
