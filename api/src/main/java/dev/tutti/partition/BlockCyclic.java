package dev.tutti.partition;

/** Block b belongs to rank {@code b % ranks}. */
final class BlockCyclic extends Partition {
  private static final String CALL = "Partition.blockCyclic";

  private final long blockLength;

  BlockCyclic(long length, int ranks, long blockLength) {
    super(CALL, length, ranks);
    requireWithin(CALL, "block length", blockLength, 1, Long.MAX_VALUE);
    this.blockLength = blockLength;
  }

  @Override
  long countOf(int rank) {
    long wholeBlocks = length() / blockLength;
    long inLastRound = wholeBlocks % ranks();
    long blocks = wholeBlocks / ranks() + (rank < inLastRound ? 1 : 0);
    return blocks * blockLength + (rank == inLastRound ? length() % blockLength : 0);
  }

  @Override
  int ownerOf(long global) {
    return (int) (global / blockLength % ranks());
  }

  @Override
  long startOf(int rank) {
    return countOf(rank) == 0 ? length() : globalOf(rank, 0);
  }

  @Override
  long localOf(long global) {
    return global / blockLength / ranks() * blockLength + global % blockLength;
  }

  @Override
  long globalOf(int rank, long local) {
    return (local / blockLength * ranks() + rank) * blockLength + local % blockLength;
  }

  @Override
  long restOfBlock(long global) {
    return Math.min(blockLength - global % blockLength, length() - global);
  }

  @Override
  public String toString() {
    return "blockCyclic(" + length() + ", " + ranks() + ", " + blockLength + ")";
  }
}
