package dev.tutti.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.kernel.Arithmetic;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A reduction gives the same elements wherever its operands lie, and touches no others. */
class HostReductionTest {
  private static final int ROOM = 2600;

  @Property(tries = 400)
  void operandsMayLieAnywhereAndBeTheResult(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int count = random.nextInt(random.nextBoolean() ? 20 : ROOM - 2);
    Span[] spans = new Span[3];
    int[] at = new int[3];
    Arrays.setAll(spans, _ -> randomDoubles(random));
    Arrays.setAll(at, _ -> random.nextInt(2));
    int aliased = random.nextInt(3);
    spans[2] = spans[aliased];
    at[2] = at[aliased];
    double[] left = spans[0].toDoubleArray();
    double[] right = spans[1].toDoubleArray();
    double[] expected = spans[2].toDoubleArray();
    for (int i = 0; i < count; i++) {
      expected[at[2] + i] = left[at[0] + i] + right[at[1] + i];
    }

    new HostWorkspace().reduce(Op.SUM, spans[0], at[0], spans[1], at[1], spans[2], at[2], count);

    assertThat(spans[2].toDoubleArray()).isEqualTo(expected);
    assertThat(spans[0].toDoubleArray()).isEqualTo(aliased == 0 ? expected : left);
    assertThat(spans[1].toDoubleArray()).isEqualTo(aliased == 1 ? expected : right);
  }

  @Property(tries = 3000)
  void aShortRangeHasTheBitsOfALongOne(@ForAll ElementType type, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Op> ops =
        Stream.of(
                Op.SUM,
                Op.PRODUCT,
                Op.MIN,
                Op.MAX,
                Op.BIT_AND,
                Op.BIT_OR,
                Op.BIT_XOR,
                Op.LOGICAL_XOR)
            .filter(each -> each.supports(type))
            .toList();
    Op op = ops.get(random.nextInt(ops.size()));
    int length = 4 * Arithmetic.LOOP_FROM;
    Span left = randomBits(type, length, random);
    Span right = randomBits(type, length, random);
    Span whole = Span.zeros(type, length);
    Span pieces = Span.zeros(type, length);
    HostWorkspace workspace = new HostWorkspace();

    workspace.reduce(op, left, 0, right, 0, whole, 0, length);
    for (int at = 0, count; at < length; at += count) {
      count = Math.min(length - at, random.nextInt(1, Arithmetic.LOOP_FROM));
      workspace.reduce(op, left, at, right, at, pieces, at, count);
    }

    assertThat(canonicalBits(pieces.parts())).isEqualTo(canonicalBits(whole.parts()));
  }

  @Test
  void anArrayViewedAsAnotherTypeIsGatheredAndStrided() {
    Span doubles = Span.of(Span.of(new long[4]).memory(), ElementType.DOUBLE);
    Span.of(new double[] {1.5, 2.5}).copyTo(doubles.strided(2, 1, 2));
    double[] gathered = new double[3];

    new HostWorkspace().gather(doubles, Span.of(new int[] {2, 1, 0}), Span.of(gathered), 0, 1);

    assertThat(gathered).containsExactly(2.5, 0, 1.5);
  }

  @Test
  void aUsersOpKeepsItsFunctionWhenItGetsAnIdentity() {
    Op minus = Op.ofInts("minus", (a, b) -> a - b).withIdentity(Span.of(new int[1]));
    Span left = Span.of(new int[] {5, 7});

    new HostWorkspace().reduce(minus, left, 0, Span.of(new int[] {1, 2}), 0, left, 0, 2);

    assertThat(left.toIntArray()).containsExactly(4, 5);
  }

  /** Often all zeros, all ones or only the sign, which give the zeros, NaN and the extremes. */
  private static Span randomBits(ElementType type, int length, SplittableRandom random) {
    long[] edges = {0, -1, 1L << (8 * type.bytes() - 1)};
    Span span = Span.zeros(type, length);
    for (int i = 0; i < span.parts().length(); i++) {
      HostSpace.setElement(
          span.parts(), i, random.nextBoolean() ? random.nextLong() : edges[random.nextInt(3)]);
    }
    return span;
  }

  private static long[] canonicalBits(Span span) {
    return LongStream.range(0, span.length())
        .map(i ->
            switch (span.type()) {
              case FLOAT, FLOAT16, BFLOAT16 -> Float.floatToIntBits(span.getFloat(i));
              case DOUBLE -> Double.doubleToLongBits(span.getDouble(i));
              default -> HostSpace.element(span, i);
            })
        .toArray();
  }

  private static Span randomDoubles(SplittableRandom random) {
    ElementType type = ElementType.DOUBLE;
    Span span =
        switch (random.nextInt(8)) {
          case 0 -> Span.of(Arena.ofAuto().allocate(8L * ROOM), type);
          case 1 -> Span.of(new double[2 * ROOM]).strided(ROOM, 1, 2);
          case 2 -> Span.of(Span.of(new long[ROOM]).memory(), type);
          case 3 -> Span.of(new double[ROOM + 1]).slice(1, ROOM);
          default -> Span.of(new double[ROOM]);
        };
    Span.of(random.doubles(ROOM).toArray()).copyTo(span);
    return span;
  }
}
