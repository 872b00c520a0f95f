package dev.tutti.cli.timeline;

import java.util.HashMap;
import java.util.Map;

/**
 * A communicator or channel, as all its ranks share it. Ranks make these in the same order, so the
 * n-th that comes from one parent, with one colour, is the same on all.
 */
final class RecordedGroup {
  private final Map<String, RecordedGroup> children = new HashMap<>();
  private final Map<Integer, Integer> jobRanks;
  private final boolean isWorld;

  private RecordedGroup(Map<Integer, Integer> jobRanks, boolean isWorld) {
    this.jobRanks = jobRanks;
    this.isWorld = isWorld;
  }

  /** The parent of every {@code Tutti.open}. */
  static RecordedGroup ofJob() {
    return new RecordedGroup(Map.of(), true);
  }

  /** A world, a duplicate or a channel. */
  RecordedGroup withSameRanks(long ordinal) {
    return children.computeIfAbsent("" + ordinal, _ -> new RecordedGroup(jobRanks, isWorld));
  }

  /** The part of a split that a rank of the job has joined. */
  RecordedGroup part(long ordinal, long color, int rank, int jobRank) {
    RecordedGroup part =
        children.computeIfAbsent(
            ordinal + " " + color, _ -> new RecordedGroup(new HashMap<>(), false));
    part.jobRanks.put(rank, jobRank);
    return part;
  }

  /** Gives -1 for a wildcard, and for a rank whose record does not get so far. */
  int jobRank(long rank, int jobSize) {
    if (rank < 0 || rank >= jobSize) {
      return -1;
    }
    return isWorld ? (int) rank : jobRanks.getOrDefault((int) rank, -1);
  }
}
