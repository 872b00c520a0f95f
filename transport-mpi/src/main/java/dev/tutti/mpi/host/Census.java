package dev.tutti.mpi.host;

import dev.tutti.engine.placement.Placement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What all ranks have told one another about where they run. All draw the same conclusions. */
final class Census {
  static final int NO_NEIGHBOURS = -1;

  /**
   * What one rank tells.
   *
   * @param hostName a hash of it
   * @param leader the lowest rank whose file it has found, or {@link #NO_NEIGHBOURS}
   * @param hasProblem whether it wants rings and cannot have them
   */
  record Entry(int hostName, int leader, boolean hasProblem, Cores cores) {
    static final int LONGS = 6;

    long[] toLongs() {
      return new long[] {
        hostName, leader, hasProblem ? 1 : 0, cores.set(), cores.inSet(), cores.granted()
      };
    }

    static Entry of(long[] all, int rank) {
      int at = rank * LONGS;
      Cores cores = new Cores(all[at + 3], all[at + 4], all[at + 5]);
      return new Entry((int) all[at], (int) all[at + 1], all[at + 2] != 0, cores);
    }

    /** A host's name decides only for the ranks that have not looked for one another's files. */
    long host() {
      return leader == NO_NEIGHBOURS ? Long.MIN_VALUE | Integer.toUnsignedLong(hostName) : leader;
    }
  }

  final Placement placement;
  private final List<Entry> entries;
  private final Map<Long, Integer> ranksByCores = new HashMap<>();
  private final Map<List<Long>, Integer> ranksByHostAndCores = new HashMap<>();
  private final Map<Integer, Integer> ranksByHostName = new HashMap<>();

  Census(List<Entry> entries) {
    this.entries = entries;
    placement = new Placement(entries.size(), rank -> entries.get(rank).host());
    for (Entry entry : entries) {
      ranksByCores.merge(entry.cores.set(), 1, Integer::sum);
      ranksByHostAndCores.merge(List.of(entry.host(), entry.cores.set()), 1, Integer::sum);
      ranksByHostName.merge(entry.hostName, 1, Integer::sum);
    }
  }

  /** Whether the ranks of this one's host talk over rings. */
  boolean hasRings(int rank) {
    int[] members = placement.ranksOn(placement.hostOf(rank));
    return members.length > 1
        && entries.get(rank).leader != NO_NEIGHBOURS
        && IntStream.of(members).noneMatch(member -> entries.get(member).hasProblem);
  }

  /** The ranks whose problems keep them from rings to another rank, or may. */
  int[] hinderedRanks() {
    return IntStream.range(0, entries.size())
        .filter(rank ->
            entries.get(rank).hasProblem
                && (placement.sizeOf(placement.hostOf(rank)) > 1
                    || ranksByHostName.getOrDefault(entries.get(rank).hostName, 0) > 1))
        .toArray();
  }

  /** Whether a rank takes turns on its cores with others, in its container or on its machine. */
  boolean isCrowded(int rank) {
    Entry entry = entries.get(rank);
    Cores cores = entry.cores;
    return ranksByCores.getOrDefault(cores.set(), 0) > cores.inSet()
        || ranksByHostAndCores.getOrDefault(List.of(entry.host(), cores.set()), 0)
            > cores.granted();
  }

  boolean isAnyCrowded() {
    return IntStream.range(0, entries.size()).anyMatch(this::isCrowded);
  }
}
