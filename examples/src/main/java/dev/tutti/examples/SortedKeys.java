package dev.tutti.examples;

import dev.tutti.Communicator;
import dev.tutti.Op;
import java.util.Arrays;

/** Questions about a sorted sequence that is spread over the ranks. All ranks ask together. */
final class SortedKeys {
  private final Communicator comm;
  private final int[] keys;

  /** Where this rank's keys start in the whole sequence. */
  private final int offset;

  SortedKeys(Communicator comm, int[] keys) {
    this.comm = comm;
    this.keys = keys;
    // An exclusive scan adds up the values of all lower ranks.
    this.offset = comm.exclusiveScan(keys.length, Op.SUM);
  }

  /** Whether no key is below an earlier one, on this rank or on a lower one. */
  boolean isAscending() {
    int previous = comm.exclusiveScan(Arrays.stream(keys).max().orElse(Integer.MIN_VALUE), Op.MAX);
    boolean ascending = true;
    for (int key : keys) {
      ascending &= previous <= key;
      previous = key;
    }
    return comm.allreduce(ascending, Op.LOGICAL_AND);
  }

  int length() {
    return comm.allreduce(keys.length, Op.SUM);
  }

  /** A sum of one hash per position and key. It does not matter which rank adds which. */
  long digest() {
    long sum = 0;
    for (int i = 0; i < keys.length; i++) {
      sum += scramble((long) (offset + i) << 32 | keys[i]);
    }
    return comm.allreduce(sum, Op.SUM);
  }

  // The mixing step of SplitMix64.
  private static long scramble(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
