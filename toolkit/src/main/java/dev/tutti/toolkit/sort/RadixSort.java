package dev.tutti.toolkit.sort;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of longs, each of which may carry an int. It goes by the highest bits that differ,
 * so after one or two passes a bucket fits in the cache.
 */
final class RadixSort {
  /** Writing to more places at once than this is slow, unless all are in the cache. */
  private static final int BITS_IN_MEMORY = 11;

  private static final int BITS_IN_CACHE = 15;
  private static final int MOST_FOR_INSERTION = 24;

  private final long[] keys;
  private final long[] spareKeys;
  private final int @Nullable [] companions;
  private final int[] spareCompanions;

  private RadixSort(long[] keys, long[] spareKeys, int @Nullable [] companions) {
    this.keys = keys;
    this.spareKeys = spareKeys;
    this.companions = companions;
    this.spareCompanions = new int[companions == null ? 0 : keys.length];
  }

  /** The spare array is at least as long as the keys, and is overwritten. */
  static void sort(long[] keys, long[] spare, int @Nullable [] companions) {
    RadixSort sort = new RadixSort(keys, spare, companions);
    if (IntStream.range(1, keys.length).anyMatch(i -> keys[i - 1] > keys[i])) {
      sort.intoSmallBuckets(0, keys.length);
      sort.insert();
    }
  }

  /** Leaves every key within a small bucket's length of its place. */
  private void intoSmallBuckets(int from, int to) {
    long least = keys[from];
    long greatest = least;
    for (int i = from; i < to; i++) {
      least = Math.min(least, keys[i]);
      greatest = Math.max(greatest, keys[i]);
    }
    if (least == greatest) {
      return;
    }
    int lengthBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
    int bits = lengthBits <= BITS_IN_CACHE ? lengthBits : BITS_IN_MEMORY;
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int start = from;
    for (int end : distribute(from, to, least, shift, (int) ((greatest - least) >>> shift) + 1)) {
      if (end - start > MOST_FOR_INSERTION && shift > 0) {
        intoSmallBuckets(start, end);
      }
      start = end;
    }
  }

  /** Returns where each bucket ends. */
  private int[] distribute(int from, int to, long least, int shift, int buckets) {
    int[] places = new int[buckets];
    for (int i = from; i < to; i++) {
      places[(int) ((keys[i] - least) >>> shift)]++;
    }
    for (int bucket = 0, start = from; bucket < buckets; bucket++) {
      int count = places[bucket];
      places[bucket] = start;
      start += count;
    }
    System.arraycopy(keys, from, spareKeys, 0, to - from);
    if (companions != null) {
      System.arraycopy(companions, from, spareCompanions, 0, to - from);
    }
    for (int i = 0; i < to - from; i++) {
      int place = places[(int) ((spareKeys[i] - least) >>> shift)]++;
      keys[place] = spareKeys[i];
      if (companions != null) {
        companions[place] = spareCompanions[i];
      }
    }
    return places;
  }

  private void insert() {
    for (int next = 1; next < keys.length; next++) {
      long key = keys[next];
      int place = next;
      for (; place > 0 && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
      }
      keys[place] = key;
      if (companions != null && place < next) {
        int companion = companions[next];
        System.arraycopy(companions, place, companions, place + 1, next - place);
        companions[place] = companion;
      }
    }
  }
}
