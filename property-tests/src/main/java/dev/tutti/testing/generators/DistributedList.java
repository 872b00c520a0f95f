package dev.tutti.testing.generators;

import java.util.List;

/**
 * A list of values for each rank.
 *
 * @param <T> the values' type
 * @param parts by rank
 */
public record DistributedList<T>(List<List<T>> parts) implements Distributed {
  /** Copies the lists, but not their values. */
  public DistributedList {
    parts = parts.stream().map(part -> part.stream().toList()).toList();
  }

  @Override
  public int ranks() {
    return parts.size();
  }

  /** A rank's values, in a list that cannot be changed. */
  public List<T> part(int rank) {
    return parts.get(rank);
  }

  /** The parts one after another. */
  public List<T> whole() {
    return parts.stream().flatMap(List::stream).toList();
  }

  /** Such as {@code [[], [a, b]]}. */
  @Override
  public String toString() {
    return parts.toString();
  }
}
