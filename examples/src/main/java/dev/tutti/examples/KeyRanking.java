package dev.tutti.examples;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Finds the order of every key, which is the number of smaller keys on all ranks. Each rank takes
 * charge of a range of values, receives the keys in that range, and counts them.
 *
 * <p>Each long loop has a method of its own, which the JIT compiles quickly and only once.
 */
final class KeyRanking {
  private static final int BUCKET_BITS = 10;
  private static final int BUCKETS = 1 << BUCKET_BITS;

  private final Communicator comm;
  private final int[] keys;

  /** A key's bucket is {@code key >> shift}. */
  private final int shift;

  // Other ranks can copy straight from memory that the communicator has allocated.
  private final Span outgoing;

  private int[] incoming;
  private int incomingCount;

  /** The first value of this rank's range. */
  private int least;

  /** Element v is the number of incoming keys below {@code least + v}. */
  private int[] smaller = {0};

  /** Takes this rank's keys, which are below a power of two and may change between updates. */
  KeyRanking(Communicator comm, int[] keys, int keyBound) {
    this.comm = comm;
    this.keys = keys;
    shift = Math.max(0, Integer.numberOfTrailingZeros(keyBound) - BUCKET_BITS);
    outgoing = comm.allocateInts(keys.length);
    incoming = withRoomToSpare(keys.length);
  }

  /** Collectively ranks the keys as they are now. */
  void update() {
    // 1. Count this rank's keys in each bucket, and put them in order of bucket.
    int[] mine = bucketSizes(keys, shift);
    int[] myStarts = startsOf(mine);
    groupByBucket(keys, shift, myStarts.clone(), asBuffer(outgoing));

    // 2. Add up all ranks' counts. Now every rank can work out the same fair split of the buckets.
    int[] everyones = new int[BUCKETS];
    comm.allreduce(Span.of(mine), Span.of(everyones), Op.SUM);
    int[] firstBuckets = dealOut(startsOf(everyones), comm.size());

    // 3. Send each rank the keys in its buckets.
    int[] sendCounts = new int[comm.size()];
    for (int rank = 0; rank < comm.size(); rank++) {
      sendCounts[rank] = myStarts[firstBuckets[rank + 1]] - myStarts[firstBuckets[rank]];
    }
    exchange(sendCounts);

    // 4. Count the copies of each value, and from those the keys below each value.
    least = firstBuckets[comm.rank()] << shift;
    int values = (firstBuckets[comm.rank() + 1] << shift) - least;
    if (smaller.length == values + 1) {
      Arrays.fill(smaller, 0);
    } else {
      smaller = new int[values + 1];
    }
    countCopies(incoming, incomingCount, least, smaller);
    replaceWithStarts(smaller);
  }

  /** Collectively looks up the orders of some keys, which are the same on all ranks. */
  int[] ordersOf(int[] someKeys) {
    int[] orders = new int[someKeys.length];
    for (int i = 0; i < orders.length; i++) {
      orders[i] = smaller[Math.clamp(someKeys[i] - least, 0, smaller.length - 1)];
    }
    comm.allreduce(Span.of(orders), Op.SUM);
    return orders;
  }

  /** Puts each key of this rank's range where its order says. Rank 0 has the smallest keys. */
  int[] sorted() {
    int[] next = smaller.clone();
    int[] sorted = new int[incomingCount];
    for (int i = 0; i < incomingCount; i++) {
      sorted[next[incoming[i] - least]++] = incoming[i];
    }
    return sorted;
  }

  private void exchange(int[] sendCounts) {
    int[] receiveCounts = new int[comm.size()];
    comm.alltoall(Span.of(sendCounts), Span.of(receiveCounts));
    incomingCount = 0;
    for (int count : receiveCounts) {
      incomingCount += count;
    }
    if (incoming.length < incomingCount) {
      incoming = withRoomToSpare(incomingCount);
    }
    comm.alltoallv(Blocks.of(outgoing, sendCounts), Blocks.of(Span.of(incoming), receiveCounts));
  }

  /** Gives each rank about equally many keys. Returns each rank's first bucket, and the end. */
  private static int[] dealOut(int[] starts, int ranks) {
    long total = starts[BUCKETS];
    int[] firstBuckets = new int[ranks + 1];
    for (int rank = 1, bucket = 0; rank < ranks; rank++) {
      while (starts[bucket] < total * rank / ranks) {
        bucket++;
      }
      firstBuckets[rank] = bucket;
    }
    firstBuckets[ranks] = BUCKETS;
    return firstBuckets;
  }

  private static int[] bucketSizes(int[] keys, int shift) {
    int[] sizes = new int[BUCKETS];
    for (int key : keys) {
      sizes[key >> shift]++;
    }
    return sizes;
  }

  private static void groupByBucket(int[] keys, int shift, int[] next, IntBuffer grouped) {
    for (int key : keys) {
      grouped.put(next[key >> shift]++, key);
    }
  }

  private static void countCopies(int[] keys, int count, int least, int[] copies) {
    for (int i = 0; i < count; i++) {
      copies[keys[i] - least]++;
    }
  }

  /** Where each group starts if they follow one another, and then where the last ends. */
  private static int[] startsOf(int[] sizes) {
    int[] starts = Arrays.copyOf(sizes, sizes.length + 1);
    replaceWithStarts(starts);
    return starts;
  }

  private static void replaceWithStarts(int[] sizes) {
    for (int i = 0, start = 0; i < sizes.length; i++) {
      int size = sizes[i];
      sizes[i] = start;
      start += size;
    }
  }

  private static IntBuffer asBuffer(Span ints) {
    return ints.segment().asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  }

  // Ranks get whole buckets, so their shares are not quite equal.
  private static int[] withRoomToSpare(int count) {
    return new int[count + count / 16];
  }
}
