package dev.tutti.grid;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Checks a grid's extents against the rank count, and chooses the automatic ones. */
final class Extents {
  private Extents() {}

  static int[] resolve(int[] given, int ranks, Caller caller) {
    if (given.length == 0 || Arrays.stream(given).anyMatch(extent -> extent < 0)) {
      throw caller.invalid(
          "the extents %s must be one or more, each at least 1 or AUTO"
              .formatted(Arrays.toString(given)));
    }
    BigInteger fixed =
        Arrays.stream(given)
            .filter(extent -> extent != Topology.AUTO)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply);
    int[] chosen = new int[(int) Arrays.stream(given).filter(e -> e == Topology.AUTO).count()];
    BigInteger[] rest = BigInteger.valueOf(ranks).divideAndRemainder(fixed);
    if (rest[1].signum() != 0 || !factor(rest[0].intValue(), ranks, chosen, 0)) {
      throw caller.invalid(
          "a grid of extents %s needs %s%d ranks, but there are %d"
              .formatted(
                  Arrays.toString(given), chosen.length > 0 ? "a multiple of " : "", fixed, ranks));
    }
    int[] extents = given.clone();
    for (int axis = 0, next = 0; axis < extents.length; axis++) {
      if (extents[axis] == Topology.AUTO) {
        extents[axis] = chosen[next++];
      }
    }
    return extents;
  }

  /** Fills the factors from {@code first} on in falling order, each as small as it can be. */
  private static boolean factor(int product, int most, int[] factors, int first) {
    if (product == 1 || first == factors.length) {
      Arrays.fill(factors, first, factors.length, 1);
      return product == 1;
    }
    if (first == factors.length - 1) {
      factors[first] = product;
      return product <= most;
    }
    for (int divisor : divisorsAboveOne(product)) {
      factors[first] = divisor;
      if (divisor <= most && factor(product / divisor, divisor, factors, first + 1)) {
        return true;
      }
    }
    return false;
  }

  private static int[] divisorsAboveOne(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(divisor -> number % divisor == 0)
        .flatMap(divisor -> IntStream.of(divisor, number / divisor))
        .sorted()
        .distinct()
        .skip(1)
        .toArray();
  }
}
