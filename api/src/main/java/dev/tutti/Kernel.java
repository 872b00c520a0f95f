package dev.tutti;

/** The arithmetic of an {@link Op} on the host. */
interface Kernel {
  /** Replaces the first {@code length} elements of the left tile with {@code left op right}. */
  void combine(Tiles tiles, int length);
}
