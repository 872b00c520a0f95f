package dev.tutti.index;

import static dev.tutti.index.Operation.NO_OP;
import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.index.Operation.Operand;
import dev.tutti.partition.Partition;
import dev.tutti.partition.Stripes;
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

  private final Routes routes;
  private final Census census;
  private final Operation gather;
  private final Operation scatter;
  private final Operation scatterReduce;
  private final Operation accumulate;

  private IndexMap(Communicator comm, Routes routes, Census census) {
    this.routes = routes;
    this.census = census;
    Channel channel = comm.openChannel();
    Movements moves = new Movements(comm.rank(), comm.size(), routes);
    Operand entries = new Operand("entries", routes.entryCount());
    Operand slots = new Operand("slots", routes.slotCount());
    gather =
        new Operation(
            channel,
            "IndexMap.gather",
            entries,
            slots,
            (steps, from, to, width, _) -> moves.gather(steps, from, to, width));
    scatter =
        new Operation(
            channel,
            "IndexMap.scatter",
            slots,
            entries,
            (steps, from, to, width, _) -> moves.scatter(steps, from, to, width));
    scatterReduce =
        new Operation(channel, "IndexMap.scatterReduce", slots, entries, moves::scatterReduce);
    accumulate = new Operation(channel, "IndexMap.accumulate", slots, entries, moves::accumulate);
  }

  /**
   * This rank owns {@code entryCount} entries; slot i names {@code indices[i]} of {@code
   * owners[i]}.
   */
  public static IndexMap of(Communicator comm, long entryCount, Span owners, Span indices) {
    return counted(comm, Routing.byOwner(comm, entryCount, owners, indices));
  }

  /** The partition deals out the entries, and slot i names {@code globalIndices[i]}. */
  public static IndexMap of(Communicator comm, Partition partition, Span globalIndices) {
    return counted(comm, Routing.byGlobalIndex(comm, partition, globalIndices));
  }

  /**
   * The entries are the positions that this rank made the stripes from, and the slots are the
   * positions in its stripe, in their original order.
   */
  public static IndexMap of(Communicator comm, Stripes stripes) {
    Routes routes = Routing.byStripe(comm, stripes);
    return stripes.isSpread() ? bijection(comm, routes) : counted(comm, routes);
  }

  /**
   * The bijection that gathers entry i to rank {@code destinations[i]}. The slots are in order of
   * source rank, then of index there.
   */
  public static IndexMap toRanks(Communicator comm, Span destinations) {
    return bijection(comm, Routing.toRanks(comm, "IndexMap.toRanks", destinations));
  }

  /** The bijection that gathers data laid out by one partition into the layout of another. */
  public static IndexMap between(Communicator comm, Partition from, Partition to) {
    return bijection(comm, Routing.between(comm, from, to));
  }

  /** The number of entries that this rank owns. */
  public long entryCount() {
    return routes.entryCount();
  }

  /** The number of slots on this rank. */
  public long slotCount() {
    return routes.slotCount();
  }

  /** The most specific kind that the whole map is of. */
  public Kind kind() {
    if (census.isSurjective()) {
      return census.isInjective() ? Kind.BIJECTIVE : Kind.SURJECTIVE;
    }
    return census.isInjective() ? Kind.INJECTIVE : Kind.GENERAL;
  }

  /**
   * Verifies a claim about the whole map, without communicating, and returns the map.
   *
   * @throws TuttiException naming an entry that refutes the claim
   */
  public IndexMap require(Kind claim) {
    census.require(requireNonNull(claim, "claim"));
    return this;
  }

  /** Whether a slot of any rank names an entry of another. */
  public boolean communicates() {
    return census.communicates();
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
   * and then of slot. The result has the bits of that sequential loop.
   */
  public void accumulate(Span slots, Span entries, Op op) {
    accumulate.run(slots, entries, op);
  }

  /** Starts {@code accumulate} with these arguments. */
  public Request accumulateAsync(Span slots, Span entries, Op op) {
    return accumulate.start(slots, entries, op);
  }

  private static IndexMap counted(Communicator comm, Routes routes) {
    return new IndexMap(comm, routes, Census.of(comm, routes));
  }

  private static IndexMap bijection(Communicator comm, Routes routes) {
    return new IndexMap(comm, routes, Census.ofBijection(comm, routes));
  }

  private Operation checkedScatter() {
    if (!census.isInjective()) {
      throw scatter.invalid(census.repeated() + "; scatterReduce can combine them");
    }
    return scatter;
  }

  private Operation checkedScatterReduce(Span entries, Op op) {
    boolean usable = op != null && entries != null && op.supports(entries.type());
    if (usable && !op.hasIdentity(entries.type()) && !census.isSurjective()) {
      throw scatterReduce.invalid(census.unnamed() + ", and " + op + " has no identity for it");
    }
    return scatterReduce;
  }
}
