package dev.tutti.testing.generators;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates and shrinks a {@link CountMatrix}. */
record MatrixDraft(Limits limits, List<List<Integer>> rows) implements Draft<CountMatrix> {
  static MatrixDraft random(Limits limits, Random random) {
    int ranks = limits.ranks(random);
    return new MatrixDraft(
        limits, IntStream.range(0, ranks).mapToObj(_ -> limits.itemCounts(ranks, random)).toList());
  }

  @Override
  public CountMatrix value() {
    return new CountMatrix(rows);
  }

  @Override
  public int ranks() {
    return rows.size();
  }

  @Override
  public Stream<MatrixDraft> smaller() {
    return Draft.inTurn(
            limits.fewerRanks(rows, ranks(), MatrixDraft::withoutRank),
            Lists.varyOne(rows, row -> Lists.varyOne(row, Lists::below)))
        .map(less -> new MatrixDraft(limits, less));
  }

  private static List<List<Integer>> withoutRank(List<List<Integer>> rows, int rank) {
    return Lists.without(rows, rank).stream().map(row -> Lists.without(row, rank)).toList();
  }
}
