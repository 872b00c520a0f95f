package dev.tutti.engine.algorithm;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.algorithm.Tuning.Preference;
import dev.tutti.engine.algorithm.flat.BinomialBroadcast;
import dev.tutti.engine.algorithm.flat.BinomialGather;
import dev.tutti.engine.algorithm.flat.BinomialScatter;
import dev.tutti.engine.algorithm.flat.BruckAllgather;
import dev.tutti.engine.algorithm.flat.BruckAlltoall;
import dev.tutti.engine.algorithm.flat.DirectGather;
import dev.tutti.engine.algorithm.flat.DirectScatter;
import dev.tutti.engine.algorithm.flat.DisseminationBarrier;
import dev.tutti.engine.algorithm.flat.DoublingAllreduce;
import dev.tutti.engine.algorithm.flat.DoublingReduceScatter;
import dev.tutti.engine.algorithm.flat.DoublingScan;
import dev.tutti.engine.algorithm.flat.PairwiseAllreduce;
import dev.tutti.engine.algorithm.flat.PairwiseAlltoall;
import dev.tutti.engine.algorithm.flat.PairwiseReduce;
import dev.tutti.engine.algorithm.flat.PairwiseReduceScatter;
import dev.tutti.engine.algorithm.flat.PairwiseScan;
import dev.tutti.engine.algorithm.flat.RingAllgather;
import dev.tutti.engine.algorithm.flat.ScatterRingBroadcast;
import dev.tutti.engine.algorithm.flat.StarAllreduce;
import dev.tutti.engine.algorithm.flat.StarBarrier;
import dev.tutti.engine.algorithm.flat.TreeReduce;
import dev.tutti.engine.algorithm.hosts.BundledAlltoall;
import dev.tutti.engine.algorithm.hosts.Hosts;
import dev.tutti.engine.algorithm.hosts.LeaderAllgather;
import dev.tutti.engine.algorithm.hosts.LeaderAllreduce;
import dev.tutti.engine.algorithm.hosts.LeaderBarrier;
import dev.tutti.engine.algorithm.hosts.LeaderBroadcast;
import dev.tutti.engine.algorithm.hosts.LeaderReduce;
import dev.tutti.engine.algorithm.hosts.LeaderReduceScatter;
import dev.tutti.engine.algorithm.hosts.SplitAllgather;
import dev.tutti.engine.algorithm.hosts.SplitAllreduce;
import dev.tutti.engine.algorithm.hosts.SplitBroadcast;
import dev.tutti.engine.algorithm.hosts.SplitReduce;
import dev.tutti.engine.algorithm.hosts.SplitReduceScatter;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Every algorithm, when it applies, and the collectives that it serves. A call takes the first that
 * applies, by what all its ranks know. Only a block's two ends know its size in a gatherv, scatterv
 * or alltoallv, so those have no choice.
 */
enum Algorithm {
  LEADER_BARRIER(When.HOSTS, Chunk.NONE, CallType.BARRIER),
  STAR_BARRIER(When.CROWDED, Chunk.NONE, CallType.BARRIER),
  DISSEMINATION_BARRIER(When.OTHERWISE, Chunk.NONE, CallType.BARRIER),
  LEADER_BROADCAST(When.HOSTS_AND_SMALL, Chunk.NONE, CallType.BROADCAST),
  SPLIT_BROADCAST(When.HOSTS, Chunk.NONE, CallType.BROADCAST),
  BINOMIAL_BROADCAST(When.SMALL, Chunk.NONE, CallType.BROADCAST),
  SCATTER_RING_BROADCAST(When.OTHERWISE, Chunk.NONE, CallType.BROADCAST),
  BINOMIAL_GATHER(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.GATHER),
  DIRECT_GATHER(When.OTHERWISE, Chunk.NONE, CallType.GATHER, CallType.GATHERV),
  BINOMIAL_SCATTER(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.SCATTER),
  DIRECT_SCATTER(When.OTHERWISE, Chunk.NONE, CallType.SCATTER, CallType.SCATTERV),
  LEADER_ALLGATHER(
      When.HOSTS_AND_SMALL,
      Chunk.OF_ALL_BLOCKS,
      CallType.ALLGATHER,
      CallType.ALLGATHERV,
      CallType.SPLIT),
  SPLIT_ALLGATHER(When.HOSTS, Chunk.NONE, CallType.ALLGATHER, CallType.ALLGATHERV, CallType.SPLIT),
  BRUCK_ALLGATHER(
      When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.ALLGATHER, CallType.ALLGATHERV, CallType.SPLIT),
  RING_ALLGATHER(
      When.OTHERWISE, Chunk.NONE, CallType.ALLGATHER, CallType.ALLGATHERV, CallType.SPLIT),
  BUNDLED_ALLTOALL(When.HOSTS_AND_SMALL, Chunk.OF_ALL_BLOCKS, CallType.ALLTOALL),
  BRUCK_ALLTOALL(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.ALLTOALL),
  PAIRWISE_ALLTOALL(When.OTHERWISE, Chunk.NONE, CallType.ALLTOALL, CallType.ALLTOALLV),
  LEADER_REDUCE(When.HOSTS_AND_SMALL, Chunk.OF_ALL_SUBTREES, CallType.REDUCE),
  SPLIT_REDUCE(When.HOSTS, Chunk.OF_THE_DATA, CallType.REDUCE),
  TREE_REDUCE(When.SMALL, Chunk.OF_THE_DATA, CallType.REDUCE),
  PAIRWISE_REDUCE(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.REDUCE),
  LEADER_ALLREDUCE(
      When.HOSTS_AND_SMALL, Chunk.OF_ALL_SUBTREES, CallType.ALLREDUCE, CallType.DUPLICATE),
  SPLIT_ALLREDUCE(When.HOSTS, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  STAR_ALLREDUCE(When.CROWDED, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  DOUBLING_ALLREDUCE(When.SMALL, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  SHARED_ALLREDUCE(When.SHARED, Chunk.OF_THE_DATA, CallType.ALLREDUCE),
  PAIRWISE_ALLREDUCE(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  LEADER_REDUCE_SCATTER(
      When.HOSTS_AND_SMALL, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  SPLIT_REDUCE_SCATTER(
      When.HOSTS, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  DOUBLING_REDUCE_SCATTER(
      When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  PAIRWISE_REDUCE_SCATTER(
      When.OTHERWISE, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  DOUBLING_SCAN(When.SMALL, Chunk.OF_THE_DATA, CallType.SCAN, CallType.EXCLUSIVE_SCAN),
  PAIRWISE_SCAN(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.SCAN, CallType.EXCLUSIVE_SCAN);

  enum When {
    /** If the ranks are on several hosts, and some share one. */
    HOSTS,
    /** The same, for data that {@link #isSmall}. */
    HOSTS_AND_SMALL,
    /** For little data, if every round costs each rank a wait for a core. */
    CROWDED,
    /** For data that {@link #isSmall}, as it takes few rounds. */
    SMALL,
    /** If all ranks share memory. */
    SHARED,
    OTHERWISE
  }

  /** What one stage works on. Chunks bound scratch memory, so algorithms without any need none. */
  enum Chunk {
    NONE,
    OF_THE_DATA,
    OF_ALL_BLOCKS,
    /** The data once for each subtree of the fold that lies within a host. */
    OF_ALL_SUBTREES
  }

  private static final long KIB = 1024;
  private static final Map<CallType, Algorithm[]> BY_CALL = new EnumMap<>(CallType.class);

  static {
    for (Algorithm algorithm : values()) {
      for (CallType call : algorithm.calls) {
        Algorithm[] before = BY_CALL.getOrDefault(call, new Algorithm[0]);
        Algorithm[] all = Arrays.copyOf(before, before.length + 1);
        all[before.length] = algorithm;
        BY_CALL.put(call, all);
      }
    }
  }

  final Chunk chunk;
  private final When when;

  @SuppressWarnings("ImmutableEnumChecker") // It is a List.of.
  private final List<CallType> calls;

  Algorithm(When when, Chunk chunk, CallType... calls) {
    this.when = when;
    this.chunk = chunk;
    this.calls = List.of(calls);
  }

  /**
   * @param bytes the size of the data, or of its longest block
   */
  static Algorithm select(Collective call, long bytes, Tuning tuning, RankLayout layout) {
    Algorithm[] candidates =
        requireNonNull(BY_CALL.get(call.kind()), "no algorithm serves the call");
    for (int i = 0; tuning.forcesAny && i < candidates.length; i++) {
      if (tuning.forced.contains(candidates[i]) && candidates[i].canRunOn(layout)) {
        return candidates[i];
      }
    }
    for (Algorithm candidate : candidates) {
      if (candidate.applies(call, bytes, tuning.preference, layout)) {
        return candidate;
      }
    }
    throw new IllegalStateException("no algorithm serves " + call.kind());
  }

  /** What {@code tutti.algorithm} calls it. */
  String settingName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether it takes few rounds, in which a reduction's messages are mostly partial results. */
  boolean isForSmallData() {
    return when == When.SMALL || when == When.HOSTS_AND_SMALL;
  }

  private boolean canRunOn(RankLayout layout) {
    return switch (when) {
      case HOSTS, HOSTS_AND_SMALL -> layout.hosts != null;
      case SHARED -> layout.sharedMemory() != null;
      case CROWDED, SMALL, OTHERWISE -> true;
    };
  }

  private boolean applies(Collective call, long bytes, Preference preference, RankLayout layout) {
    return switch (when) {
      case CROWDED ->
          layout.isCrowded() && preference == Preference.AUTO && call.size > 2 && bytes <= KIB;
      case HOSTS -> layout.hasHierarchy;
      case HOSTS_AND_SMALL ->
          layout.hasHierarchy && takesFewRounds(call.size, bytes, preference, layout);
      case SMALL -> takesFewRounds(call.size, bytes, preference, layout);
      case SHARED -> layout.sharedMemory() != null;
      case OTHERWISE -> true;
    };
  }

  private boolean takesFewRounds(long ranks, long bytes, Preference preference, RankLayout layout) {
    return preference == Preference.SMALL
        || (preference == Preference.AUTO && isSmall(ranks, bytes, layout));
  }

  private boolean isSmall(long ranks, long bytes, RankLayout layout) {
    return switch (this) {
      // The ring only spreads the copying over more cores, at the price of many rounds.
      case BINOMIAL_BROADCAST ->
          ranks <= 2 || layout.isCrowded() || bytes <= Math.max(64, 2 * ranks) * KIB;
      case BINOMIAL_GATHER, BINOMIAL_SCATTER, BRUCK_ALLGATHER -> ranks > 3 && bytes <= KIB;
      case BRUCK_ALLTOALL -> ranks >= 8 && bytes <= 256;
      case DOUBLING_REDUCE_SCATTER -> ranks > 3 && bytes <= 256;
      case TREE_REDUCE, DOUBLING_ALLREDUCE, DOUBLING_SCAN -> bytes <= Math.max(16, ranks) * KIB;
      default -> isSmallForLeaders(ranks, bytes, requireNonNull(layout.hosts).placement);
    };
  }

  /** All data goes through a host's leader, once in each round. */
  private boolean isSmallForLeaders(long ranks, long bytes, Placement placement) {
    long mostBytes = 512 * KIB / (Long.SIZE - Long.numberOfLeadingZeros(ranks - 1));
    int hosts = placement.hosts();
    long subtreesPerHost = Math.ceilDiv(placement.subtrees(), hosts);
    return switch (this) {
      case LEADER_BROADCAST -> bytes <= mostBytes;
      case LEADER_REDUCE, LEADER_ALLREDUCE -> bytes <= mostBytes / subtreesPerHost;
      case LEADER_ALLGATHER -> bytes <= Math.max(256, mostBytes / ranks);
      case LEADER_REDUCE_SCATTER -> bytes <= mostBytes / subtreesPerHost / ranks;
      // Each rank sends a message for every host, which only pays if hosts are large.
      case BUNDLED_ALLTOALL -> bytes <= 512 && hosts <= 16 * placement.smallestHostSize();
      default -> throw new IllegalStateException(this + " says no size");
    };
  }

  /** Lists the steps for the call's current window. */
  void plan(Collective call, Plan plan, RankLayout layout) {
    switch (this) {
      case STAR_BARRIER -> StarBarrier.plan(call, plan);
      case DISSEMINATION_BARRIER -> DisseminationBarrier.plan(call, plan);
      case BINOMIAL_BROADCAST -> BinomialBroadcast.plan(call, plan);
      case SCATTER_RING_BROADCAST -> ScatterRingBroadcast.plan(call, plan);
      case BINOMIAL_GATHER -> BinomialGather.plan(call, plan);
      case DIRECT_GATHER -> DirectGather.plan(call, plan);
      case BINOMIAL_SCATTER -> BinomialScatter.plan(call, plan);
      case DIRECT_SCATTER -> DirectScatter.plan(call, plan);
      case BRUCK_ALLGATHER -> BruckAllgather.plan(call, plan);
      case RING_ALLGATHER -> RingAllgather.plan(call, plan);
      case BRUCK_ALLTOALL -> BruckAlltoall.plan(call, plan);
      case PAIRWISE_ALLTOALL -> PairwiseAlltoall.plan(call, plan);
      case TREE_REDUCE -> TreeReduce.plan(call, plan);
      case PAIRWISE_REDUCE -> PairwiseReduce.plan(call, plan);
      case STAR_ALLREDUCE -> StarAllreduce.plan(call, plan);
      case DOUBLING_ALLREDUCE -> DoublingAllreduce.plan(call, plan);
      // A shared allreduce comes here only if it has found a span that is not shared.
      case SHARED_ALLREDUCE, PAIRWISE_ALLREDUCE -> PairwiseAllreduce.plan(call, plan);
      case DOUBLING_REDUCE_SCATTER -> DoublingReduceScatter.plan(call, plan);
      case PAIRWISE_REDUCE_SCATTER -> PairwiseReduceScatter.plan(call, plan);
      case DOUBLING_SCAN -> DoublingScan.plan(call, plan);
      case PAIRWISE_SCAN -> PairwiseScan.plan(call, plan);
      default -> planOverHosts(call, plan, requireNonNull(layout.hosts));
    }
  }

  private void planOverHosts(Collective call, Plan plan, Hosts hosts) {
    switch (this) {
      case LEADER_BARRIER -> LeaderBarrier.plan(plan, hosts);
      case LEADER_BROADCAST -> LeaderBroadcast.plan(call, plan, hosts);
      case SPLIT_BROADCAST -> SplitBroadcast.plan(call, plan, hosts);
      case LEADER_ALLGATHER -> LeaderAllgather.plan(call, plan, hosts);
      case SPLIT_ALLGATHER -> SplitAllgather.plan(call, plan, hosts);
      case BUNDLED_ALLTOALL -> BundledAlltoall.plan(call, plan, hosts);
      case LEADER_REDUCE -> LeaderReduce.plan(call, plan, hosts);
      case SPLIT_REDUCE -> SplitReduce.plan(call, plan, hosts);
      case LEADER_ALLREDUCE -> LeaderAllreduce.plan(call, plan, hosts);
      case SPLIT_ALLREDUCE -> SplitAllreduce.plan(call, plan, hosts);
      case LEADER_REDUCE_SCATTER -> LeaderReduceScatter.plan(call, plan, hosts);
      case SPLIT_REDUCE_SCATTER -> SplitReduceScatter.plan(call, plan, hosts);
      default -> throw new IllegalStateException(this + " lists no steps");
    }
  }
}
