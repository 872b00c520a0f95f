package dev.tutti.index;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.Steps;
import org.jspecify.annotations.Nullable;

/** Lists the steps of each call of a map, for arguments that have been checked. */
final class MapSteps {
  // Ranks that disagree on the call then wait for each other, and take no wrong data.
  private static final long GATHER_TAG = 0;
  private static final long SCATTER_TAG = 1;
  private static final long COMBINED_TAG = 2;

  private final int rank;
  private final int ranks;
  private final LocalMap local;
  private final ItemTransfer toSlots;
  private final ItemTransfer toEntries;
  private final ItemTransfer combinedToEntries;
  private @Nullable FoldFromFirst foldFromFirst;

  MapSteps(int rank, int ranks, LocalMap local) {
    this.rank = rank;
    this.ranks = ranks;
    this.local = local;
    LocalMap.Repeats repeats = local.repeats();
    Side distinctSlots = repeats == null ? local.slots() : repeats.blocks();
    toSlots = new ItemTransfer(rank, local.distinctEntries(), distinctSlots, GATHER_TAG);
    toEntries = new ItemTransfer(rank, local.slots(), local.entries(), SCATTER_TAG);
    combinedToEntries =
        new ItemTransfer(rank, distinctSlots, local.distinctEntries(), COMBINED_TAG);
  }

  void gather(Steps steps, Span entries, Span slots, int width) {
    LocalMap.Repeats repeats = local.repeats();
    if (repeats == null) {
      toSlots.plan(steps, entries, slots, width, null);
    } else {
      Span distinct = ItemTransfer.scratch(steps, slots, repeats.count() * width);
      toSlots.plan(steps, entries, distinct, width, null);
      repeats.places().read(steps, distinct, slots, 0, width);
    }
  }

  void scatter(Steps steps, Span slots, Span entries, int width) {
    toEntries.plan(steps, slots, entries, width, null);
  }

  void scatterReduce(Steps steps, Span slots, Span entries, int width, Op op) {
    if (op.hasIdentity(entries.type())) {
      steps.fillWithIdentity(op, entries, 0, entries.length());
      accumulate(steps, slots, entries, width, op);
      return;
    }
    if (foldFromFirst == null) {
      foldFromFirst = new FoldFromFirst(rank, ranks, local, SCATTER_TAG);
    }
    foldFromFirst.plan(steps, slots, entries, width, op);
  }

  void accumulate(Steps steps, Span slots, Span entries, int width, Op op) {
    LocalMap.Repeats repeats = local.repeats();
    ElementType partialType = op.partialType(entries.type());
    if (partialType != entries.type()) {
      Span partials = steps.scratch(entries.memory().space(), partialType, entries.length());
      steps.copy(entries, 0, partials, 0, entries.length());
      toEntries.plan(steps, slots, partials, width, op);
      steps.copy(partials, 0, entries, 0, entries.length());
    } else if (!isExactlyAssociative(op, slots.type())) {
      toEntries.plan(steps, slots, entries, width, op);
    } else if (repeats == null) {
      combinedToEntries.plan(steps, slots, entries, width, op);
    } else {
      Span distinct = ItemTransfer.scratch(steps, slots, repeats.count() * width);
      steps.fillWithIdentity(op, distinct, 0, repeats.count() * width);
      repeats.places().write(steps, op, slots, 0, distinct, width);
      combinedToEntries.plan(steps, distinct, entries, width, op);
    }
  }

  /**
   * Whether {@code (v op a) op b} is always {@code v op ((identity op a) op b)}, so that a rank may
   * combine its repeats before it sends them. Rounding rules out float sums and products, and a NaN
   * location, which loses to the identity, the float location ops.
   */
  private static boolean isExactlyAssociative(Op op, ElementType type) {
    return switch (op.kind()) {
      case USER -> false;
      case MIN, MAX, BIT_AND, BIT_OR, BIT_XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> true;
      case SUM, PRODUCT, MIN_LOC, MAX_LOC -> !type.isFloatingPoint();
    };
  }
}
