package dev.tutti.index;

import static java.util.Objects.requireNonNull;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.partition.Partition;
import dev.tutti.partition.Stripes;
import dev.tutti.setup.CollectiveSetup;
import java.util.Arrays;

/** Collectively checks each way of describing a map, and works out this rank's part of it. */
final class MapBuilder {
  /** For each slot, the rank that owns its entry and the local index there. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
  private record Names(long[] owners, long[] indices) {}

  private final CollectiveSetup setup;
  private final Communicator comm;

  MapBuilder(CollectiveSetup setup) {
    this.setup = setup;
    comm = setup.comm();
  }

  LocalMap byOwner(long entryCount, Span owners, Span indices) {
    long[] entryCounts = comm.allgather(Span.of(new long[] {entryCount})).toLongArray();
    Names names =
        setup.together(() -> {
          if (entryCount < 0) {
            throw CollectiveSetup.problem("the entry count %d is below 0", entryCount);
          }
          long[] ranks = readRanks(owners, "owners", "slot");
          return checked(ranks, Indices.read(indices, "indices"), entryCounts);
        });
    return request(entryCount, names);
  }

  LocalMap byGlobalIndex(Partition partition, Span globalIndices) {
    requireShared("partition", partition);
    Names names =
        setup.together(() -> locate(partition, Indices.read(globalIndices, "global indices")));
    return request(partition.count(comm.rank()), names);
  }

  LocalMap toRanks(Span destinations) {
    Side entries =
        setup.together(() -> Side.groupedBy(readRanks(destinations, "destinations", "entry")));
    long[] arrivals = comm.alltoall(Span.of(entries.counts(comm.size()))).toLongArray();
    return LocalMap.withoutRepeats(destinations.length(), entries, Side.blocks(arrivals));
  }

  /** Both ends follow from the partitions, so no index travels. */
  LocalMap between(Partition from, Partition to) {
    requireShared("from", from);
    requireShared("to", to);
    int rank = comm.rank();
    return setup.together(() -> {
      if (from.length() != to.length()) {
        throw CollectiveSetup.problem(
            "%s has %d indices, but %s has %d", from, from.length(), to, to.length());
      }
      return LocalMap.withoutRepeats(
          from.count(rank), shares(rank, from, to), shares(rank, to, from));
    });
  }

  LocalMap byStripe(Stripes stripes) {
    Span owners =
        setup.together(() -> {
          if (requireNonNull(stripes, "stripes is null").ranks() != comm.size()) {
            throw CollectiveSetup.problem("%d stripes for %d ranks", stripes.ranks(), comm.size());
          }
          return stripes.owners();
        });
    // Ranks that cut different input would lose some positions and share others.
    // Journals store these words, so they never change.
    int[] all = owners.toIntArray();
    String input =
        stripes.isSpread()
            ? "spread positions"
            : all.length + " positions whose owners hash to " + Arrays.hashCode(all);
    setup.requireSame("stripes", input);
    if (stripes.isSpread()) {
      return toRanks(owners);
    }
    int rank = comm.rank();
    Side.Builder entries = new Side.Builder();
    for (int position = 0; position < all.length; position++) {
      entries.add(rank, position, all[position] == rank ? 1 : 0);
    }
    Side mine = entries.build();
    return LocalMap.withoutRepeats(all.length, mine, Side.blocks(mine.counts(comm.size())));
  }

  /** Tells each owner which of its entries the slots here name. */
  private LocalMap request(long entryCount, Names names) {
    Side slots = Side.groupedBy(names.owners());
    long[] grouped = Indices.select(names.indices(), slots.items());
    Blocks asked = comm.alltoallv(Blocks.of(Span.of(grouped), slots.counts(comm.size())));
    Side entries =
        Side.blocks(asked.counts()).map((peer, _) -> Selection.of(asked.block(peer).toLongArray()));
    return LocalMap.of(comm.rank(), comm.size(), entryCount, entries, slots, names.indices());
  }

  /** Groups a rank's local indices in one partition by their owners in the other. */
  private static Side shares(int rank, Partition mine, Partition other) {
    Side.Builder shares = new Side.Builder();
    for (long local = 0, run; local < mine.count(rank); local += run) {
      long global = mine.globalIndex(rank, local);
      run = Math.min(mine.runLength(global), other.runLength(global));
      shares.add(other.owner(global), local, run);
    }
    return shares.build();
  }

  private static Names checked(long[] owners, long[] indices, long[] entryCounts) {
    if (owners.length != indices.length) {
      throw CollectiveSetup.problem("%d owners but %d indices", owners.length, indices.length);
    }
    for (int slot = 0; slot < indices.length; slot++) {
      long count = entryCounts[(int) owners[slot]];
      // An owner with a negative count reports that itself.
      if (indices[slot] < 0 || (count >= 0 && indices[slot] >= count)) {
        throw CollectiveSetup.problem(
            "slot %d names index %d of rank %d, which has %d entries",
            slot, indices[slot], owners[slot], count);
      }
    }
    return new Names(owners, indices);
  }

  private static Names locate(Partition partition, long[] globals) {
    Names names = new Names(new long[globals.length], new long[globals.length]);
    for (int slot = 0; slot < globals.length; slot++) {
      if (globals[slot] < 0 || globals[slot] >= partition.length()) {
        throw CollectiveSetup.problem(
            "slot %d names global index %d, but the partition has %d",
            slot, globals[slot], partition.length());
      }
      names.owners()[slot] = partition.owner(globals[slot]);
      names.indices()[slot] = partition.localIndex(globals[slot]);
    }
    return names;
  }

  private long[] readRanks(Span span, String name, String item) {
    long[] ranks = Indices.read(span, name);
    for (int i = 0; i < ranks.length; i++) {
      if (ranks[i] < 0 || ranks[i] >= comm.size()) {
        throw CollectiveSetup.problem(
            "%s %d names rank %d, outside 0..%d", item, i, ranks[i], comm.size() - 1);
      }
    }
    return ranks;
  }

  private void requireShared(String name, Partition partition) {
    String description =
        setup.together(() -> {
          if (requireNonNull(partition, name + " is null").ranks() != comm.size()) {
            throw CollectiveSetup.problem(
                "%s is for %d ranks, not %d", partition, partition.ranks(), comm.size());
          }
          return partition.toString();
        });
    setup.requireSame(name, description);
  }
}
