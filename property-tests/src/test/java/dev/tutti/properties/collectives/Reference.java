package dev.tutti.properties.collectives;

import dev.tutti.properties.support.Bits;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** All ranks' data for a case, and the results, computed in sequence with none of the engine. */
record Reference(Case call, int ranks) {
  /** Stands for every destination, in {@link #block}. */
  static final int ALL = -1;

  /** What one rank contributes for another, or for {@link #ALL}. */
  long[] block(int from, int to) {
    SplittableRandom random = random(from, to);
    long[] values = new long[length(from, to)];
    Arrays.setAll(values, _ -> Bits.random(call.type(), random));
    return values;
  }

  /** The reduction of what ranks {@code lo} to {@code hi - 1} contribute for a destination. */
  long[] fold(int lo, int hi, int to) {
    int width = call.op().width();
    if (hi == lo) {
      return byItem(length(lo, to), _ -> call.op().identity(call.type()));
    }
    if (hi - lo == 1) {
      return block(lo, to);
    }
    int k = 1;
    while (2 * k < hi - lo) {
      k *= 2;
    }
    long[] left = fold(lo, lo + k, to);
    long[] right = fold(lo + k, hi, to);
    return byItem(
        left.length,
        at ->
            call.op()
                .apply(
                    call.type(),
                    Arrays.copyOfRange(left, at, at + width),
                    Arrays.copyOfRange(right, at, at + width)));
  }

  private long[] byItem(int length, IntFunction<long[]> itemAt) {
    long[] values = new long[length];
    for (int at = 0; at < length; at += call.op().width()) {
      System.arraycopy(itemAt.apply(at), 0, values, at, call.op().width());
    }
    return values;
  }

  private int length(int from, int to) {
    int items = call.items();
    if (call.kind().isUneven()) {
      SplittableRandom random =
          random(call.kind() == Case.Kind.REDUCE_SCATTERV ? 0 : from, to).split();
      items = random.nextInt(3) == 0 ? 0 : random.nextInt(items + 1);
    }
    return items * call.op().width();
  }

  private SplittableRandom random(int from, int to) {
    return new SplittableRandom(call.seed() + 1_000_003L * from + 7_919L * to);
  }
}
