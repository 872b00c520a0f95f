package dev.tutti.engine;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Generates the hosts of up to 24 ranks, of which at least two differ and at least two are alike.
 */
final class Placements {
  private Placements() {}

  static Arbitrary<int[]> any() {
    Arbitrary<Integer> ranks = Arbitraries.integers().between(3, 24);
    Arbitrary<Integer> few = Arbitraries.integers().between(2, 8);
    return Arbitraries.oneOf(
            Combinators.combine(ranks, few).as(Placements::blocks),
            Arbitraries.integers()
                .between(1, 5)
                .list()
                .ofMinSize(2)
                .ofMaxSize(5)
                .map(Placements::unevenBlocks),
            Combinators.combine(ranks, few)
                .as((size, hosts) -> IntStream.range(0, size).map(rank -> rank % hosts).toArray()),
            Arbitraries.integers().between(0, 4).array(int[].class).ofMinSize(3).ofMaxSize(24))
        .filter(hosts -> count(hosts) > 1 && count(hosts) < hosts.length);
  }

  static int[] blocks(int ranks, int perHost) {
    return IntStream.range(0, ranks).map(rank -> rank / perHost).toArray();
  }

  static int count(int[] hosts) {
    return (int) Arrays.stream(hosts).distinct().count();
  }

  static int sizeOf(int[] hosts, int host) {
    return (int) Arrays.stream(hosts).filter(each -> each == host).count();
  }

  /** How many largest subtrees of the fold lie within one host. */
  static int subtrees(int[] hosts) {
    if (count(hosts) == 1) {
      return 1;
    }
    int left = Integer.highestOneBit(hosts.length - 1);
    return subtrees(Arrays.copyOf(hosts, left))
        + subtrees(Arrays.copyOfRange(hosts, left, hosts.length));
  }

  private static int[] unevenBlocks(List<Integer> sizes) {
    return IntStream.range(0, sizes.size())
        .flatMap(host -> IntStream.range(0, sizes.get(host)).map(_ -> host))
        .toArray();
  }
}
