package dev.tutti.examples;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Arrays;
import java.util.IntSummaryStatistics;

/** Sorts keys across ranks with two collectives. */
final class BucketSort {
  private static final int BUCKETS = 1024;

  private BucketSort() {}

  /**
   * Returns this rank's part of the sorted sequence: rank 0 gets the smallest keys, and so on.
   *
   * @param keys this rank's keys, from 0 to below {@code keyBound}
   */
  static int[] sort(Communicator comm, int[] keys, int keyBound) {
    // 1. Cut the range of keys into buckets, and count this rank's keys in each.
    int width = Math.ceilDiv(keyBound, BUCKETS);
    int[] mine = new int[BUCKETS];
    for (int key : keys) {
      mine[key / width]++;
    }

    // 2. Add up all ranks' counts. Now every rank can work out the same fair split of the buckets.
    int[] everyones = new int[BUCKETS];
    comm.allreduce(Span.of(mine), Span.of(everyones), Op.SUM);
    int[] sendCounts = countsPerRank(mine, everyones, comm.size());

    // 3. Send each rank the keys in its buckets. This form of alltoallv finds out how many arrive.
    int[] grouped = groupByBucket(keys, mine, width);
    Blocks received = comm.alltoallv(Blocks.of(Span.of(grouped), sendCounts));

    // 4. The ranks are in order now, so each sorts what it has.
    return countingSort(received.span().toIntArray());
  }

  /** Deals out runs of buckets with about equally many keys, and counts ours in each run. */
  private static int[] countsPerRank(int[] mine, int[] everyones, int ranks) {
    long total = Arrays.stream(everyones).asLongStream().sum();
    int[] counts = new int[ranks];
    long before = 0;
    for (int bucket = 0; before < total; bucket++) {
      int owner = (int) (before * ranks / total);
      counts[owner] += mine[bucket];
      before += everyones[bucket];
    }
    return counts;
  }

  private static int[] groupByBucket(int[] keys, int[] bucketSizes, int width) {
    int[] next = new int[BUCKETS];
    for (int bucket = 1; bucket < BUCKETS; bucket++) {
      next[bucket] = next[bucket - 1] + bucketSizes[bucket - 1];
    }
    int[] grouped = new int[keys.length];
    for (int key : keys) {
      grouped[next[key / width]++] = key;
    }
    return grouped;
  }

  private static int[] countingSort(int[] keys) {
    if (keys.length == 0) {
      return keys;
    }
    IntSummaryStatistics range = Arrays.stream(keys).summaryStatistics();
    int least = range.getMin();
    int[] copies = new int[range.getMax() - least + 1];
    for (int key : keys) {
      copies[key - least]++;
    }
    for (int value = 0, start = 0; value < copies.length; start += copies[value++]) {
      Arrays.fill(keys, start, start + copies[value], least + value);
    }
    return keys;
  }
}
