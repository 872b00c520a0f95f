package dev.tutti.index;

import static dev.tutti.index.PlannedCall.NO_OP;
import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.index.PlannedCall.Operand;
import dev.tutti.partition.Partition;
import dev.tutti.partition.Stripes;
import dev.tutti.setup.CollectiveSetup;
import dev.tutti.spi.Channel;
import java.util.Locale;

/**
 * A sparse matrix G of ones over all ranks. Each rank owns some <i>entries</i> of a vector v, and
 * has some <i>slots</i> of a vector w; each slot names one entry, of any rank.
 *
 * <p>Making a map is collective, and a bad argument on one rank fails all with the same message.
 * Indices and ranks are spans of ints or longs, which the map does not keep.
 *
 * <p>All ranks start a map's operations in the same order, and any number may be pending. Their two
 * spans have one element type and do not overlap. An entry or slot is an item of one or more
 * elements: the width follows from the spans' lengths, and is the same on all ranks. A map lasts as
 * long as its communicator.
 *
 * {@snippet :
 * Partition entries = Partition.balanced(2L * comm.size(), comm.size());
 * long[] wanted = {0, entries.length() - 1};
 * IndexMap map = IndexMap.of(comm, entries, Span.of(wanted));
 * Span firstAndLast = map.gather(Span.of(new double[] {comm.rank(), -comm.rank()}));
 * }
 */
public final class IndexMap {
  /** How often the entries are named, over all ranks. */
  public enum Kind {
    /** Any number of times. */
    GENERAL,
    /** At most once. */
    INJECTIVE,
    /** At least once. */
    SURJECTIVE,
    /** Exactly once. */
    BIJECTIVE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String OF = "IndexMap.of";

  private final LocalMap local;
  private final EntryUsage usage;
  private final PlannedCall gather;
  private final PlannedCall scatter;
  private final PlannedCall scatterReduce;
  private final PlannedCall accumulate;

  private IndexMap(Communicator comm, LocalMap local, EntryUsage usage) {
    this.local = local;
    this.usage = usage;
    Channel channel = comm.openChannel();
    MapSteps moves = new MapSteps(comm.rank(), comm.size(), local);
    Operand entries = new Operand("entries", local.entryCount());
    Operand slots = new Operand("slots", local.slotCount());
    gather =
        PlannedCall.moving(
            channel,
            "IndexMap.gather",
            entries,
            slots,
            (steps, from, to, width, _) -> moves.gather(steps, from, to, width));
    scatter =
        PlannedCall.moving(
            channel,
            "IndexMap.scatter",
            slots,
            entries,
            (steps, from, to, width, _) -> moves.scatter(steps, from, to, width));
    scatterReduce =
        PlannedCall.reducing(
            channel, "IndexMap.scatterReduce", slots, entries, moves::scatterReduce);
    accumulate =
        PlannedCall.reducing(channel, "IndexMap.accumulate", slots, entries, moves::accumulate);
  }

  /**
   * This rank owns {@code entryCount} entries; slot i names {@code indices[i]} of {@code
   * owners[i]}.
   */
  public static IndexMap of(Communicator comm, long entryCount, Span owners, Span indices) {
    CollectiveSetup setup = new CollectiveSetup(comm, OF);
    return counted(comm, setup, new MapBuilder(setup).byOwner(entryCount, owners, indices));
  }

  /** The partition deals out the entries, and slot i names {@code globalIndices[i]}. */
  public static IndexMap of(Communicator comm, Partition partition, Span globalIndices) {
    CollectiveSetup setup = new CollectiveSetup(comm, OF);
    return counted(comm, setup, new MapBuilder(setup).byGlobalIndex(partition, globalIndices));
  }

  /**
   * The entries are the positions that this rank made the stripes from, and the slots are the
   * positions in its stripe, in their original order.
   */
  public static IndexMap of(Communicator comm, Stripes stripes) {
    CollectiveSetup setup = new CollectiveSetup(comm, OF);
    LocalMap local = new MapBuilder(setup).byStripe(stripes);
    return stripes.isSpread() ? bijection(comm, setup, local) : counted(comm, setup, local);
  }

  /**
   * The bijection that gathers entry i to rank {@code destinations[i]}. The slots are in order of
   * source rank, then of index there.
   */
  public static IndexMap toRanks(Communicator comm, Span destinations) {
    CollectiveSetup setup = new CollectiveSetup(comm, "IndexMap.toRanks");
    return bijection(comm, setup, new MapBuilder(setup).toRanks(destinations));
  }

  /** The bijection that gathers data laid out by one partition into the layout of another. */
  public static IndexMap between(Communicator comm, Partition from, Partition to) {
    CollectiveSetup setup = new CollectiveSetup(comm, "IndexMap.between");
    return bijection(comm, setup, new MapBuilder(setup).between(from, to));
  }

  /** The number of entries that this rank owns. */
  public long entryCount() {
    return local.entryCount();
  }

  /** The number of slots on this rank. */
  public long slotCount() {
    return local.slotCount();
  }

  /** The most specific kind that the whole map is of. */
  public Kind kind() {
    if (usage.isSurjective()) {
      return usage.isInjective() ? Kind.BIJECTIVE : Kind.SURJECTIVE;
    }
    return usage.isInjective() ? Kind.INJECTIVE : Kind.GENERAL;
  }

  /**
   * Verifies a claim about the whole map, without communicating, and returns the map.
   *
   * @throws TuttiException naming an entry that refutes the claim
   */
  public IndexMap require(Kind claim) {
    usage.require(requireNonNull(claim, "claim"));
    return this;
  }

  /** Whether a slot of any rank names an entry of another. */
  public boolean communicates() {
    return usage.communicates();
  }

  /** w = G·v: copies into each slot the entry that it names. */
  public void gather(Span entries, Span slots) {
    gather.run(entries, slots, NO_OP);
  }

  /** Gathers single elements into a new span on the host. */
  public Span gather(Span entries) {
    return gather(entries, 1);
  }

  /** Gathers items of {@code width} elements into a new span on the host. */
  public Span gather(Span entries, int width) {
    return gather.runIntoNew(entries, width);
  }

  /** Starts {@code gather} with these arguments. */
  public Request gatherAsync(Span entries, Span slots) {
    return gather.start(entries, slots, NO_OP);
  }

  /**
   * Undoes {@code gather}: copies each slot to the entry that it names, and leaves other entries
   * alone. The map must be injective or bijective.
   */
  public void scatter(Span slots, Span entries) {
    checkedScatter().run(slots, entries, NO_OP);
  }

  /** Starts {@code scatter} with these arguments. */
  public Request scatterAsync(Span slots, Span entries) {
    return checkedScatter().start(slots, entries, NO_OP);
  }

  /**
   * v = Gᵀ·w: sets every entry to the op's identity, and then does {@link #accumulate}. An op
   * without identity needs a surjective map; an entry then starts as the first slot that names it.
   */
  public void scatterReduce(Span slots, Span entries, Op op) {
    checkedScatterReduce(entries, op).run(slots, entries, op);
  }

  /** Starts {@code scatterReduce} with these arguments. */
  public Request scatterReduceAsync(Span slots, Span entries, Op op) {
    return checkedScatterReduce(entries, op).start(slots, entries, op);
  }

  /**
   * Sets {@code entry = entry op slot} for every slot and the entry that it names, in order of rank
   * and then of slot. The result has the bits of that sequential loop. A sum or product of halves
   * runs that loop in floats, and rounds each entry once.
   */
  public void accumulate(Span slots, Span entries, Op op) {
    accumulate.run(slots, entries, op);
  }

  /** Starts {@code accumulate} with these arguments. */
  public Request accumulateAsync(Span slots, Span entries, Op op) {
    return accumulate.start(slots, entries, op);
  }

  private static IndexMap counted(Communicator comm, CollectiveSetup setup, LocalMap local) {
    return new IndexMap(comm, local, EntryUsage.of(setup.comm(), local));
  }

  private static IndexMap bijection(Communicator comm, CollectiveSetup setup, LocalMap local) {
    return new IndexMap(comm, local, EntryUsage.ofBijection(setup.comm(), local));
  }

  private PlannedCall checkedScatter() {
    if (!usage.isInjective()) {
      throw scatter.invalid(usage.repeated() + "; scatterReduce can combine them");
    }
    return scatter;
  }

  private PlannedCall checkedScatterReduce(Span entries, Op op) {
    boolean usable = op != null && entries != null && op.supports(entries.type());
    if (usable && !op.hasIdentity(entries.type()) && !usage.isSurjective()) {
      throw scatterReduce.invalid(usage.unnamed() + ", and " + op + " has no identity for it");
    }
    return scatterReduce;
  }
}
