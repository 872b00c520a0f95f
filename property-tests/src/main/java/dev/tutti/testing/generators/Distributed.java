package dev.tutti.testing.generators;

/**
 * A value that is spread over a number of ranks. Implement it to use your own in a {@link Trial}.
 */
@FunctionalInterface
public interface Distributed {
  /** The number of ranks. */
  int ranks();
}
