package dev.tutti.toolkit.sort;

import static java.util.Objects.requireNonNull;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.partition.Partition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds where to cut each rank's sorted items, so that every rank gets exactly its share.
 *
 * <p>It is a quickselect for all p - 1 cuts at once, over the order of (key, rank, index), in which
 * no two items are equal. It takes O(log n) rounds of three collectives of p - 1 items.
 */
final class Splitters {
  private static final int NONE = -1;

  /** Lets all ranks know each cut's pivot. */
  private interface Pivots {
    /**
     * Is collective.
     *
     * @param indices for each cut, the pivot's index if this rank has it, or else {@link #NONE}
     * @return a function that compares the item at an index with a cut's pivot
     */
    IntBinaryOperator share(int[] indices);
  }

  /** The items that may still be on either side of a cut: here, and counted over all ranks. */
  private static final class Cut {
    final long wanted;
    int low;
    int high;
    long globalLow;
    long globalHigh;

    /** Where the pivot is, counted from {@link #low}. Lower ranks have the negative places. */
    long pivot;

    Cut(long wanted, int count, long total) {
      this.wanted = wanted;
      high = count;
      globalHigh = total;
    }

    boolean isOpen() {
      return globalLow < wanted && wanted < globalHigh;
    }

    boolean hasPivot() {
      return pivot >= 0 && pivot < high - low;
    }

    int countBeforePivot(IntUnaryOperator compareAt) {
      if (hasPivot()) {
        return low + (int) pivot;
      }
      int from = low;
      for (int to = high; from < to; ) {
        int middle = (from + to) >>> 1;
        int order = compareAt.applyAsInt(middle);
        if (order < 0 || (order == 0 && pivot >= 0)) {
          from = middle + 1;
        } else {
          to = middle;
        }
      }
      return from;
    }

    void narrow(int before, long globalBefore) {
      if (globalBefore >= wanted) {
        high = before;
        globalHigh = globalBefore;
      } else {
        low = hasPivot() ? before + 1 : before;
        globalLow = globalBefore + 1;
      }
    }

    int place() {
      return globalLow == wanted ? low : high;
    }
  }

  private Splitters() {}

  /** How many of the sorted keys go to each rank. */
  static long[] countsByRank(Communicator comm, long[] sorted) {
    return countsByRank(
        comm,
        sorted.length,
        indices -> {
          long[] pivots =
              Arrays.stream(indices).mapToLong(i -> i == NONE ? 0 : sorted[i]).toArray();
          comm.allreduce(Span.of(pivots), Op.SUM);
          return (index, cut) -> Long.compare(sorted[index], pivots[cut]);
        });
  }

  /** How many of the sorted values go to each rank. */
  static <T> long[] countsByRank(
      Communicator comm, List<T> sorted, Codec<T> codec, Comparator<? super T> order) {
    Codec<Map<Integer, T>> byCut = Codec.mapOf(Codec.of(Integer.class), codec);
    return countsByRank(
        comm,
        sorted.size(),
        indices -> {
          Map<Integer, T> pivots = new TreeMap<>();
          for (int cut = 0; cut < indices.length; cut++) {
            if (indices[cut] != NONE) {
              pivots.put(cut, sorted.get(indices[cut]));
            }
          }
          comm.allgatherValues(pivots, byCut).forEach(pivots::putAll);
          return (index, cut) -> order.compare(sorted.get(index), requireNonNull(pivots.get(cut)));
        });
  }

  private static long[] countsByRank(Communicator comm, int count, Pivots pivots) {
    long total = comm.allreduce((long) count, Op.SUM);
    Partition shares = Partition.balanced(total, comm.size());
    List<Cut> cuts =
        IntStream.range(1, comm.size())
            .mapToObj(rank -> new Cut(shares.start(rank), count, total))
            .toList();
    // Every rank draws the same numbers.
    SplittableRandom random = new SplittableRandom(total);
    List<Cut> open = new ArrayList<>(cuts);
    for (open.removeIf(cut -> !cut.isOpen());
        !open.isEmpty();
        open.removeIf(cut -> !cut.isOpen())) {
      narrow(comm, open, pivots, random);
    }
    long[] counts = new long[comm.size()];
    for (int rank = 0, start = 0; rank < counts.length; rank++) {
      int end = rank < cuts.size() ? cuts.get(rank).place() : count;
      counts[rank] = (long) end - start;
      start = end;
    }
    return counts;
  }

  private static void narrow(
      Communicator comm, List<Cut> cuts, Pivots pivots, SplittableRandom random) {
    long[] onLowerRanks = cuts.stream().mapToLong(cut -> cut.high - cut.low).toArray();
    comm.exclusiveScan(Span.of(onLowerRanks), Op.SUM);
    int[] indices = new int[cuts.size()];
    for (int i = 0; i < indices.length; i++) {
      Cut cut = cuts.get(i);
      cut.pivot = random.nextLong(cut.globalHigh - cut.globalLow) - onLowerRanks[i];
      indices[i] = cut.hasPivot() ? cut.low + (int) cut.pivot : NONE;
    }
    IntBinaryOperator compare = pivots.share(indices);
    long[] before = new long[cuts.size()];
    Arrays.setAll(before, i -> cuts.get(i).countBeforePivot(index -> compare.applyAsInt(index, i)));
    long[] globalBefore = new long[before.length];
    comm.allreduce(Span.of(before), Span.of(globalBefore), Op.SUM);
    for (int i = 0; i < before.length; i++) {
      cuts.get(i).narrow((int) before[i], globalBefore[i]);
    }
  }
}
