package dev.tutti.diagnostics.profile;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one rank has measured. Times are in nanoseconds. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RankProfile(
    long nanos,
    long nanosInTutti,
    List<Cost> calls,
    List<Cost> regions,
    Samples samples,
    long[] bytesSent) {
  /** The traffic is counted by blocks of ranks, at most so many. */
  static final int MOST_BLOCKS = 32;

  /**
   * What one kind of call, or one region, has cost.
   *
   * @param nanosInTutti for a call, the same as its time
   * @param nanosByLine an estimate of how the time divides among the places in the program
   */
  record Cost(
      String name,
      long count,
      long bytes,
      long nanos,
      long nanosInTutti,
      Map<String, Long> nanosByLine) {
    Cost plus(Cost other) {
      Map<String, Long> lines = new TreeMap<>(nanosByLine);
      other.nanosByLine.forEach((line, time) -> lines.merge(line, time, Long::sum));
      return new Cost(
          name,
          count + other.count,
          bytes + other.bytes,
          nanos + other.nanos,
          nanosInTutti + other.nanosInTutti,
          lines);
    }
  }

  /**
   * What the rank was doing at instants that all ranks share: state i is that of (first + i) * step
   * nanoseconds after 1970. A state is the rank that it waited for, or one of the constants.
   */
  record Samples(long first, long step, int[] states) {
    static final int COMPUTING = -1;
    static final int IN_TUTTI = -2;
    static final int WAITING_FOR_ANY = -3;
    static final int ABSENT = -4;

    /** The instant is a multiple of the step. */
    int stateAt(long instant) {
      long index = instant / step - first;
      return index >= 0 && index < states.length ? states[(int) index] : ABSENT;
    }
  }

  static int ranksPerBlock(int ranks) {
    return Math.ceilDiv(ranks, MOST_BLOCKS);
  }
}
