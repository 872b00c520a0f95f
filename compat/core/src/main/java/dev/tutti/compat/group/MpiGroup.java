package dev.tutti.compat.group;

import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An ordered set of processes, each known by its rank among all. Rank -1 stands for none. */
public final class MpiGroup {
  /** How two groups, or two communicators, relate. */
  public enum Likeness {
    IDENTICAL,
    CONGRUENT,
    SIMILAR,
    UNEQUAL
  }

  public static final MpiGroup EMPTY = new MpiGroup(IntStream.empty());

  private final int[] processes;
  private final Map<Integer, Integer> ranks = new HashMap<>();

  public MpiGroup(IntStream processes) {
    this.processes = processes.toArray();
    for (int rank = 0; rank < this.processes.length; rank++) ranks.put(this.processes[rank], rank);
  }

  public int size() {
    return processes.length;
  }

  public int rankOf(int process) {
    return ranks.getOrDefault(process, -1);
  }

  /** The rank in another group of the process that has this rank here. */
  public int translate(int rank, MpiGroup other) {
    return other.rankOf(processAt(rank));
  }

  public Likeness compare(MpiGroup other) {
    if (Arrays.equals(processes, other.processes)) {
      return Likeness.IDENTICAL;
    }
    return ranks.keySet().equals(other.ranks.keySet()) ? Likeness.SIMILAR : Likeness.UNEQUAL;
  }

  public MpiGroup union(MpiGroup other) {
    return new MpiGroup(IntStream.concat(stream(), other.difference(this).stream()));
  }

  public MpiGroup intersection(MpiGroup other) {
    return new MpiGroup(stream().filter(process -> other.rankOf(process) >= 0));
  }

  public MpiGroup difference(MpiGroup other) {
    return new MpiGroup(stream().filter(process -> other.rankOf(process) < 0));
  }

  public MpiGroup include(int[] chosen) {
    return include(IntStream.of(MpiError.atLeast(0, chosen, "ranks")));
  }

  /** Each range is a first rank, a last rank and a stride. */
  public MpiGroup includeRanges(int[][] ranges) {
    return include(
        Stream.of(MpiError.present(ranges, "the array of ranges")).flatMapToInt(this::ranksIn));
  }

  private MpiGroup include(IntStream chosen) {
    Set<Integer> seen = new HashSet<>();
    return new MpiGroup(
        chosen.map(rank -> {
          if (!seen.add(rank)) {
            throw ErrorClass.RANK.error("rank %d is listed twice", rank);
          }
          return processAt(rank);
        }));
  }

  private IntStream ranksIn(int[] range) {
    int first = MpiError.atLeast(3, range, "first, last and stride")[0];
    long distance = (long) range[1] - first;
    int stride = range[2];
    if (stride == 0 || distance * stride < 0) {
      throw ErrorClass.ARG.error("stride %d does not lead from %d to %d", stride, first, range[1]);
    }
    return LongStream.rangeClosed(0, distance / stride).mapToInt(i -> (int) (first + i * stride));
  }

  private int processAt(int rank) {
    if (rank < 0 || rank >= size()) {
      throw ErrorClass.RANK.error("rank %d is outside 0..%d", rank, size() - 1);
    }
    return processes[rank];
  }

  private IntStream stream() {
    return IntStream.of(processes);
  }
}
