package dev.tutti.testing.generators;

import dev.tutti.Span;
import dev.tutti.testing.model.Values;
import java.util.List;

/**
 * An array cut into one part for each rank.
 *
 * @param parts by rank, as the reference model takes them
 */
public record DistributedArray(List<Values> parts) implements Distributed {
  /** Copies the list. */
  public DistributedArray {
    parts = List.copyOf(parts);
  }

  @Override
  public int ranks() {
    return parts.size();
  }

  /** A new copy of a rank's part, which the rank may change. */
  public Span span(int rank) {
    return parts.get(rank).toSpan();
  }

  /** The parts side by side. */
  public Values whole() {
    return Values.concat(parts);
  }

  /** Such as {@code [int[], int[1, 2]]}. */
  @Override
  public String toString() {
    return parts.toString();
  }
}
