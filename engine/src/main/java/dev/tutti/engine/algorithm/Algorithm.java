package dev.tutti.engine.algorithm;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.algorithm.Tuning.Preference;
import dev.tutti.engine.call.CallType;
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
  STAR_BARRIER(When.CROWDED, Chunk.NONE, CallType.BARRIER),
  DISSEMINATION_BARRIER(When.OTHERWISE, Chunk.NONE, CallType.BARRIER),
  BINOMIAL_BROADCAST(When.SMALL, Chunk.NONE, CallType.BROADCAST),
  SCATTER_RING_BROADCAST(When.OTHERWISE, Chunk.NONE, CallType.BROADCAST),
  BINOMIAL_GATHER(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.GATHER),
  DIRECT_GATHER(When.OTHERWISE, Chunk.NONE, CallType.GATHER, CallType.GATHERV),
  BINOMIAL_SCATTER(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.SCATTER),
  DIRECT_SCATTER(When.OTHERWISE, Chunk.NONE, CallType.SCATTER, CallType.SCATTERV),
  BRUCK_ALLGATHER(
      When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.ALLGATHER, CallType.ALLGATHERV, CallType.SPLIT),
  RING_ALLGATHER(
      When.OTHERWISE, Chunk.NONE, CallType.ALLGATHER, CallType.ALLGATHERV, CallType.SPLIT),
  BRUCK_ALLTOALL(When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.ALLTOALL),
  PAIRWISE_ALLTOALL(When.OTHERWISE, Chunk.NONE, CallType.ALLTOALL, CallType.ALLTOALLV),
  TREE_REDUCE(When.SMALL, Chunk.OF_THE_DATA, CallType.REDUCE),
  PAIRWISE_REDUCE(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.REDUCE),
  STAR_ALLREDUCE(When.CROWDED, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  DOUBLING_ALLREDUCE(When.SMALL, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  SHARED_ALLREDUCE(When.SHARED, Chunk.OF_THE_DATA, CallType.ALLREDUCE),
  PAIRWISE_ALLREDUCE(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.ALLREDUCE, CallType.DUPLICATE),
  DOUBLING_REDUCE_SCATTER(
      When.SMALL, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  PAIRWISE_REDUCE_SCATTER(
      When.OTHERWISE, Chunk.OF_ALL_BLOCKS, CallType.REDUCE_SCATTER, CallType.REDUCE_SCATTERV),
  DOUBLING_SCAN(When.SMALL, Chunk.OF_THE_DATA, CallType.SCAN, CallType.EXCLUSIVE_SCAN),
  PAIRWISE_SCAN(When.OTHERWISE, Chunk.OF_THE_DATA, CallType.SCAN, CallType.EXCLUSIVE_SCAN);

  enum When {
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
    OF_ALL_BLOCKS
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
  static Algorithm select(Collective call, long bytes, Tuning tuning, RankLayout placement) {
    Algorithm[] candidates =
        requireNonNull(BY_CALL.get(call.kind()), "no algorithm serves the call");
    for (int i = 0; tuning.forcesAny && i < candidates.length; i++) {
      if (tuning.forced.contains(candidates[i])
          && (candidates[i].when != When.SHARED || placement.sharedMemory() != null)) {
        return candidates[i];
      }
    }
    for (Algorithm candidate : candidates) {
      if (candidate.applies(call, bytes, tuning.preference, placement)) {
        return candidate;
      }
    }
    throw new IllegalStateException("no algorithm serves " + call.kind());
  }

  /** What {@code tutti.algorithm} calls it. */
  String settingName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private boolean applies(
      Collective call, long bytes, Preference preference, RankLayout placement) {
    return switch (when) {
      case CROWDED ->
          placement.isCrowded() && preference == Preference.AUTO && call.size > 2 && bytes <= KIB;
      case SMALL ->
          preference == Preference.SMALL
              || (preference == Preference.AUTO && isSmall(call.size, bytes, placement));
      case SHARED -> placement.sharedMemory() != null;
      case OTHERWISE -> true;
    };
  }

  private boolean isSmall(long ranks, long bytes, RankLayout placement) {
    return switch (this) {
      // The ring only spreads the copying over more cores, at the price of many rounds.
      case BINOMIAL_BROADCAST ->
          ranks <= 2 || placement.isCrowded() || bytes <= Math.max(64, 2 * ranks) * KIB;
      case BINOMIAL_GATHER, BINOMIAL_SCATTER, BRUCK_ALLGATHER -> ranks > 3 && bytes <= KIB;
      case BRUCK_ALLTOALL -> ranks >= 8 && bytes <= 256;
      case DOUBLING_REDUCE_SCATTER -> ranks > 3 && bytes <= 256;
      case TREE_REDUCE, DOUBLING_ALLREDUCE, DOUBLING_SCAN -> bytes <= Math.max(16, ranks) * KIB;
      default -> throw new IllegalStateException(this + " says no size");
    };
  }

  /** Lists the steps for the call's current window. */
  void plan(Collective call, Plan plan) {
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
    }
  }
}
