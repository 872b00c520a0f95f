package dev.tutti.partition;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.setup.CollectiveSetup;

/**
 * Gives each global index from 0 to {@code length() - 1} to one rank. A rank's local indices count
 * from 0, in the order of their global indices.
 *
 * <p>A partition is an immutable value. {@link dev.tutti.index.IndexMap#between} moves data from
 * one to another.
 *
 * {@snippet :
 * Partition cells = Partition.balanced(1000, comm.size());
 * long first = cells.start(comm.rank());
 * double[] mine = new double[(int) cells.count(comm.rank())];
 * }
 */
public abstract sealed class Partition permits BalancedBlocks, UnevenBlocks, BlockCyclic {
  private final long length;
  private final int ranks;

  Partition(String call, long length, int ranks) {
    requireWithin(call, "length", length, 0, Long.MAX_VALUE);
    requireWithin(call, "rank count", ranks, 1, Integer.MAX_VALUE);
    this.length = length;
    this.ranks = ranks;
  }

  /** One block per rank, as equal as can be and the longer ones first: 9 over 4 is 3, 2, 2, 2. */
  public static Partition balanced(long length, int ranks) {
    return new BalancedBlocks(length, ranks);
  }

  /** One block per rank, of the given lengths. */
  public static Partition blocks(long... counts) {
    return UnevenBlocks.of(counts);
  }

  /** Collectively makes one block per rank, of the length that the rank gives. */
  public static Partition blocks(Communicator comm, long count) {
    long[] counts =
        comm.calledAs("Partition.blocks").allgather(Span.of(new long[] {count})).toLongArray();
    try {
      return blocks(counts);
    } catch (IllegalArgumentException e) {
      // All ranks have the same counts, so all get here.
      throw new TuttiException(TuttiException.Kind.INVALID_ARGUMENT, "" + e.getMessage(), e);
    }
  }

  /** Blocks of the given length, dealt to the ranks in turn. The last may be shorter. */
  public static Partition blockCyclic(long length, int ranks, long blockLength) {
    return new BlockCyclic(length, ranks, blockLength);
  }

  /** The number of global indices. */
  public final long length() {
    return length;
  }

  /** The number of ranks. */
  public final int ranks() {
    return ranks;
  }

  /** How many indices a rank holds. */
  public final long count(int rank) {
    requireWithin("Partition.count", "rank", rank, 0, ranks - 1L);
    return countOf(rank);
  }

  /**
   * The global index at which a rank's block starts, or its first block if it has several. For an
   * empty rank it is where that block would be, which is {@link #length} at most.
   */
  public final long start(int rank) {
    requireWithin("Partition.start", "rank", rank, 0, ranks - 1L);
    return startOf(rank);
  }

  /** The rank that holds a global index. */
  public final int owner(long globalIndex) {
    requireGlobal("Partition.owner", globalIndex);
    return ownerOf(globalIndex);
  }

  /** Where its owner holds a global index. */
  public final long localIndex(long globalIndex) {
    requireGlobal("Partition.localIndex", globalIndex);
    return localOf(globalIndex);
  }

  /** The global index that a rank holds at a local one. */
  public final long globalIndex(int rank, long localIndex) {
    requireWithin("Partition.globalIndex", "rank", rank, 0, ranks - 1L);
    if (localIndex < 0 || localIndex >= countOf(rank)) {
      throw CollectiveSetup.problem(
          "Partition.globalIndex: local index %d is not among the %d of rank %d",
          localIndex, countOf(rank), rank);
    }
    return globalOf(rank, localIndex);
  }

  /** How many indices, from this global one on, are left in its block. */
  public final long runLength(long globalIndex) {
    requireGlobal("Partition.runLength", globalIndex);
    return restOfBlock(globalIndex);
  }

  /** Whether both were made in the same way from the same numbers. */
  @Override
  public final boolean equals(Object other) {
    return other instanceof Partition && toString().equals(other.toString());
  }

  @Override
  public final int hashCode() {
    return toString().hashCode();
  }

  /** The call that makes this partition, such as {@code balanced(9, 4)}. */
  @Override
  public abstract String toString(); // Ranks compare it and journals store it, so it never changes.

  abstract long countOf(int rank);

  abstract int ownerOf(long global);

  abstract long globalOf(int rank, long local);

  // These three hold where each rank has a single block.

  long startOf(int rank) {
    return globalOf(rank, 0);
  }

  long localOf(long global) {
    return global - globalOf(ownerOf(global), 0);
  }

  long restOfBlock(long global) {
    return countOf(ownerOf(global)) - localOf(global);
  }

  static void requireWithin(String call, String name, long value, long least, long most) {
    if (value < least || value > most) {
      throw CollectiveSetup.problem("%s: %s %d is outside %d..%d", call, name, value, least, most);
    }
  }

  private void requireGlobal(String call, long global) {
    requireWithin(call, "global index", global, 0, length - 1);
  }
}
