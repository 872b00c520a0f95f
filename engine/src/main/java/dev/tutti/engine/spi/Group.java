package dev.tutti.engine.spi;

import java.util.Arrays;

/** The ranks of one communicator, as ranks of the job. A group of all ranks holds no table. */
public final class Group {
  private final int id;
  private final int size;

  // Both are empty when rank r here is rank r of the job.
  private final int[] jobRanks;
  private final long[] sortedJobRankThenRank;

  private Group(int id, int size, int[] jobRanks, long[] sortedJobRankThenRank) {
    this.id = id;
    this.size = size;
    this.jobRanks = jobRanks;
    this.sortedJobRankThenRank = sortedJobRankThenRank;
  }

  /** All ranks of a job. */
  public static Group world(int id, int size) {
    return new Group(id, size, new int[0], new long[0]);
  }

  /** The given ranks of the job, in this order. */
  public static Group of(int id, int[] jobRanks) {
    long[] inverse = new long[jobRanks.length];
    Arrays.setAll(inverse, rank -> ((long) jobRanks[rank] << Integer.SIZE) | rank);
    Arrays.sort(inverse);
    return new Group(id, jobRanks.length, jobRanks.clone(), inverse);
  }

  /** The same ranks under another id. */
  public Group withId(int id) {
    return new Group(id, size, jobRanks, sortedJobRankThenRank);
  }

  /** The same on all members. Groups that share a member have different ids. */
  public int id() {
    return id;
  }

  /** Whether it comes straight from opening the job. Those have the odd ids. */
  public boolean isWorld() {
    return id % 2 == 1;
  }

  /** Whether it holds no table, because each rank of the job has its own number here. */
  public boolean isWholeJob() {
    return jobRanks.length == 0;
  }

  /** The number of ranks. */
  public int size() {
    return size;
  }

  /** The job's number for a rank of this group. */
  public int jobRank(int rank) {
    return jobRanks.length == 0 ? rank : jobRanks[rank];
  }

  /** Whether a rank of the job is a member. */
  public boolean contains(int jobRank) {
    return jobRanks.length == 0
        || (jobRank <= sortedJobRankThenRank[jobRanks.length - 1] >> Integer.SIZE
            && jobRanks[rankOf(jobRank)] == jobRank);
  }

  /** This group's number for a rank of the job that is a member. */
  public int rankOf(int jobRank) {
    if (jobRanks.length == 0) {
      return jobRank;
    }
    int found = Arrays.binarySearch(sortedJobRankThenRank, (long) jobRank << Integer.SIZE);
    return (int) sortedJobRankThenRank[found < 0 ? -found - 1 : found];
  }
}
