package dev.tutti.partition;

import dev.tutti.setup.CollectiveSetup;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One block per rank, of any lengths. */
final class UnevenBlocks extends Partition {
  private static final String CALL = "Partition.blocks";

  // Where each block starts, and then where the last ends.
  private final long[] starts;

  private UnevenBlocks(long[] starts) {
    super(CALL, starts[starts.length - 1], starts.length - 1);
    this.starts = starts;
  }

  static UnevenBlocks of(long[] counts) {
    long[] starts = new long[counts.length + 1];
    for (int rank = 0; rank < counts.length; rank++) {
      long most = Long.MAX_VALUE - starts[rank];
      if (counts[rank] < 0 || counts[rank] > most) {
        throw CollectiveSetup.problem(
            "%s: the count of rank %d, %d, is outside 0..%d", CALL, rank, counts[rank], most);
      }
      starts[rank + 1] = starts[rank] + counts[rank];
    }
    return new UnevenBlocks(starts);
  }

  @Override
  long countOf(int rank) {
    return starts[rank + 1] - starts[rank];
  }

  /** The last rank whose block starts at or before the index; that passes over empty ones. */
  @Override
  int ownerOf(long global) {
    int low = 0;
    int high = ranks();
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= global) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  long globalOf(int rank, long local) {
    return starts[rank] + local;
  }

  @Override
  public String toString() {
    return IntStream.range(0, ranks())
        .mapToObj(rank -> Long.toString(countOf(rank)))
        .collect(Collectors.joining(", ", "blocks(", ")"));
  }
}
