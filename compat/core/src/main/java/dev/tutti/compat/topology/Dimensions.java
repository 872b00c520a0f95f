package dev.tutti.compat.topology;

import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Chooses the extents of a grid. */
public final class Dimensions {
  private Dimensions() {}

  /** Replaces the zeros with falling extents that are as equal as can be. */
  public static void fill(int ranks, int[] extents) {
    int rest = ranks;
    int free = 0;
    boolean fits = ranks >= 1;
    for (int extent : MpiError.atLeast(0, extents, "dimensions")) {
      fits &= extent == 0 || (extent > 0 && rest % extent == 0);
      rest /= Math.max(1, extent);
      free += extent == 0 ? 1 : 0;
    }
    int[] chosen = new int[free];
    if (!fits || !factorise(rest, divisorsOf(rest), chosen, 0, rest)) {
      throw ErrorClass.DIMS.error(
          "no grid of %d ranks has the dimensions %s", ranks, Arrays.toString(extents));
    }
    for (int axis = 0, next = 0; axis < extents.length; axis++) {
      extents[axis] = extents[axis] == 0 ? chosen[next++] : extents[axis];
    }
  }

  /** Tries the smallest divisor first for each place, so the largest extent is least. */
  private static boolean factorise(int rest, int[] divisors, int[] chosen, int place, int most) {
    if (place == chosen.length || rest == 1) {
      Arrays.fill(chosen, place, chosen.length, 1);
      return rest == 1;
    }
    for (int i = 1; i < divisors.length && divisors[i] <= most; i++) {
      chosen[place] = divisors[i];
      if (rest % divisors[i] == 0
          && factorise(rest / divisors[i], divisors, chosen, place + 1, divisors[i])) {
        return true;
      }
    }
    return false;
  }

  private static int[] divisorsOf(int number) {
    return IntStream.rangeClosed(1, (int) Math.sqrt(number))
        .filter(divisor -> number % divisor == 0)
        .flatMap(divisor -> IntStream.of(divisor, number / divisor))
        .distinct()
        .sorted()
        .toArray();
  }
}
