package dev.tutti.testing.program;

import dev.tutti.Blocks;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Where a block for each rank lies in a span of {@code length} elements. */
record Layout(List<Values> blocks, List<Integer> offsets, int length) {
  static Layout of(StepData draw, List<Values> blocks) {
    boolean shuffled = draw.step.has(Twist.SHUFFLED_BLOCKS);
    SplittableRandom random = draw.random.split();
    List<Integer> order = new ArrayList<>(draw.byRank(rank -> rank));
    if (shuffled) {
      Collections.shuffle(order, random);
    }
    List<Integer> offsets = new ArrayList<>(order);
    int end = 0;
    int previous = -1;
    for (int rank : order) {
      int gap = shuffled ? random.nextInt(3) : 0;
      offsets.set(rank, end + gap);
      end += gap + blocks.get(rank).length();
      if (blocks.get(rank).length() > 0) {
        draw.note(Feature.GAPS_BETWEEN_BLOCKS, gap > 0 && previous >= 0);
        draw.note(Feature.UNORDERED_OFFSETS, rank < previous);
        previous = rank;
      }
    }
    return new Layout(blocks, offsets, end);
  }

  /** Writes the blocks. */
  Blocks fill(GuardedSpan span) {
    for (int rank = 0; rank < blocks.size(); rank++) {
      span.put(offsets.get(rank), blocks.get(rank).bits());
    }
    return over(span);
  }

  /** Expects the library to write the blocks, and nothing between them. */
  Blocks expect(GuardedSpan span) {
    for (int rank = 0; rank < blocks.size(); rank++) {
      span.expect(offsets.get(rank), blocks.get(rank).bits());
    }
    return over(span);
  }

  private Blocks over(GuardedSpan span) {
    return Blocks.of(
        span.span(), blocks.stream().mapToInt(Values::length).toArray(), StepData.ints(offsets));
  }

  @Override
  public String toString() {
    return blocks + " at " + offsets;
  }
}
