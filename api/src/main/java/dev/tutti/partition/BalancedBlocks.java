package dev.tutti.partition;

/** Blocks whose lengths differ by at most one. It is a formula, so its size is constant. */
final class BalancedBlocks extends Partition {
  private final long shortLength;
  private final long longBlocks;

  BalancedBlocks(long length, int ranks) {
    super("Partition.balanced", length, ranks);
    shortLength = length / ranks;
    longBlocks = length % ranks;
  }

  @Override
  long countOf(int rank) {
    return shortLength + (rank < longBlocks ? 1 : 0);
  }

  @Override
  int ownerOf(long global) {
    boolean inLongBlock = global < longBlocks * shortLength + longBlocks;
    return (int) (inLongBlock ? global / (shortLength + 1) : (global - longBlocks) / shortLength);
  }

  @Override
  long globalOf(int rank, long local) {
    return rank * shortLength + Math.min(rank, longBlocks) + local;
  }

  @Override
  public String toString() {
    return "balanced(" + length() + ", " + ranks() + ")";
  }
}
