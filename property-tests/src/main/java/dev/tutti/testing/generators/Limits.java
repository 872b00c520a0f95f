package dev.tutti.testing.generators;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How large a generated value may be, and random sizes within that. */
record Limits(int minRanks, int maxRanks, int maxItems) {
  int ranks(Random random) {
    return random.nextInt(minRanks, maxRanks + 1);
  }

  /** Often none or the most. */
  int items(Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> 0;
      case 1 -> maxItems;
      default -> (int) random.nextLong(maxItems + 1L);
    };
  }

  /** So many item counts, in some values nearly all zero. */
  List<Integer> itemCounts(int length, Random random) {
    boolean sparse = random.nextInt(4) == 0;
    return IntStream.range(0, length)
        .mapToObj(_ -> sparse && random.nextInt(length) > 0 ? 0 : items(random))
        .toList();
  }

  /**
   * The value without runs of ranks, the longest first. One at a time would not do: a bug that
   * shows on 5 and 3 ranks may hide on 4.
   */
  <V> Stream<V> fewerRanks(V value, int ranks, BiFunction<V, Integer, V> withoutRank) {
    return IntStream.iterate(ranks - minRanks, length -> length > 0, length -> length - 1)
        .boxed()
        .flatMap(length ->
            IntStream.iterate(ranks, end -> end > 0, end -> end - length)
                .mapToObj(
                    end -> withoutRun(value, Math.max(0, end - length), length, withoutRank)));
  }

  private static <V> V withoutRun(
      V value, int start, int length, BiFunction<V, Integer, V> withoutRank) {
    V rest = value;
    for (int i = 0; i < length; i++) {
      rest = withoutRank.apply(rest, start);
    }
    return rest;
  }

  /** The ranks that a value could do without, the last first. */
  IntStream spareRanks(int ranks) {
    return IntStream.range(0, ranks > minRanks ? ranks : 0).map(i -> ranks - 1 - i);
  }
}
