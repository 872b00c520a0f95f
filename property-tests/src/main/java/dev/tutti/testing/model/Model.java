package dev.tutti.testing.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The collectives as functions of all ranks' data. Every list is indexed by rank. A call and its
 * {@code all} form, such as reduce and allreduce, have one model.
 *
 * {@snippet :
 * List<Values> data = List.of(Values.of(1.0), Values.of(2.0));
 * List<Values> prefixSums = Model.scan(data, ModelOp.of(Op.SUM));
 * }
 */
public final class Model {
  private Model() {}

  /** The fold over Tutti's one tree. A built-in op folds halves as floats, and rounds once. */
  public static Values reduce(List<Values> byRank, ModelOp op) {
    if (byRank.isEmpty()) {
      throw new IllegalArgumentException("reduce: there are 0 ranks, but must be at least 1");
    }
    List<Values> operands = byRank.stream().map(own -> own.as(op.workingType(own.type()))).toList();
    return fold(operands, op).as(byRank.getFirst().type());
  }

  private static Values fold(List<Values> byRank, ModelOp op) {
    int size = byRank.size();
    if (size == 1) {
      return byRank.getFirst();
    }
    int k = 1;
    while (2 * k < size) {
      k *= 2;
    }
    return op.apply(fold(byRank.subList(0, k), op), fold(byRank.subList(k, size), op));
  }

  /** For each rank, the reduction up to and including it. */
  public static List<Values> scan(List<Values> byRank, ModelOp op) {
    return ranks(byRank).mapToObj(rank -> reduce(byRank.subList(0, rank + 1), op)).toList();
  }

  /** For each rank, the reduction of those before it; for rank 0, the identity. */
  public static List<Values> exclusiveScan(List<Values> byRank, ModelOp op) {
    return ranks(byRank)
        .mapToObj(rank ->
            rank == 0
                ? op.identity(byRank.getFirst().type(), byRank.getFirst().length())
                : reduce(byRank.subList(0, rank), op))
        .toList();
  }

  /** The ranks' values, of any lengths, side by side. */
  public static Values gather(List<Values> byRank) {
    return Values.concat(byRank);
  }

  /** An equal block for each rank. */
  public static List<Values> scatter(Values all, int ranks) {
    if (ranks < 1 || all.length() % ranks != 0) {
      throw new IllegalArgumentException(
          "scatter: %d elements are not %d equal blocks".formatted(all.length(), ranks));
    }
    int length = all.length() / ranks;
    return IntStream.range(0, ranks).mapToObj(rank -> all.slice(rank * length, length)).toList();
  }

  /** Block j of rank i becomes block i of rank j. Blocks may have any lengths. */
  public static List<List<Values>> alltoall(List<List<Values>> blocksByRank) {
    for (List<Values> blocks : blocksByRank) {
      if (blocks.size() != blocksByRank.size()) {
        throw new IllegalArgumentException(
            "alltoall: %d blocks for %d ranks".formatted(blocks.size(), blocksByRank.size()));
      }
    }
    return ranks(blocksByRank)
        .mapToObj(to -> blocksByRank.stream().map(blocks -> blocks.get(to)).toList())
        .toList();
  }

  /** For each rank, the reduction of all ranks' blocks for it. */
  public static List<Values> reduceScatter(List<List<Values>> blocksByRank, ModelOp op) {
    return alltoall(blocksByRank).stream().map(blocks -> reduce(blocks, op)).toList();
  }

  /** For each colour, in order of first use, the old ranks in their new order. */
  public static List<List<Integer>> split(List<Integer> colors, List<Integer> keys) {
    return colors.stream()
        .distinct()
        .map(color ->
            ranks(colors)
                .boxed()
                .filter(rank -> colors.get(rank).equals(color))
                .sorted(Comparator.comparing(keys::get))
                .toList())
        .toList();
  }

  static IntStream ranks(List<?> byRank) {
    return IntStream.range(0, byRank.size());
  }
}
