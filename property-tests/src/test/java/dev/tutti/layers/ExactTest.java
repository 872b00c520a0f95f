package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Span;
import dev.tutti.exact.Exact;
import dev.tutti.exact.ExactSum;
import dev.tutti.simulator.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExactTest {
  private static final double MAX = Double.MAX_VALUE;
  private static final double MIN = Double.MIN_VALUE;
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double[] SPECIAL = {
    0.0, -0.0, INFINITY, -INFINITY, Double.NaN, 1, -MIN, MAX
  };

  enum Values {
    EVERYDAY,
    ANY_EXPONENT,
    TINY,
    ROOTS_OF_TINY,
    HUGE,
    POWERS_OF_TWO,
    ZEROS,
    SOME_SPECIAL;

    double next(SplittableRandom random, boolean floats) {
      int limit = floats ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
      int bits = floats ? Float.PRECISION : Double.PRECISION;
      double unit = random.nextDouble(-1.99, 1.99);
      double value =
          switch (this) {
            case EVERYDAY -> unit;
            case ANY_EXPONENT -> Math.scalb(unit, random.nextInt(-limit - bits, limit));
            case TINY -> Math.scalb(unit, -limit - random.nextInt(-3, bits));
            case ROOTS_OF_TINY -> Math.scalb(unit, -limit / 2 + random.nextInt(-bits, bits));
            case HUGE -> Math.scalb(unit, limit);
            case POWERS_OF_TWO -> Math.scalb(Math.signum(unit), -bits * random.nextInt(4) + 1);
            case ZEROS -> random.nextInt(8) == 0 ? 0.0 : -0.0;
            case SOME_SPECIAL ->
                random.nextInt(4) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : unit;
          };
      return floats ? (float) value : value;
    }
  }

  @Property(tries = 400)
  void sumAndDotAreCorrectlyRoundedForAnySplit(
      @ForAll @IntRange(min = 1, max = 6) int ranks,
      @ForAll Values left,
      @ForAll Values right,
      @ForAll boolean floats,
      @ForAll boolean cancelling,
      @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int length =
        random.nextInt(12) == 0
            ? random.nextInt(800, 1200 * Math.min(ranks, 2))
            : random.nextInt(12);
    double[] x = DoubleStream.generate(() -> left.next(random, floats)).limit(length).toArray();
    double[] y = DoubleStream.generate(() -> right.next(random, floats)).limit(length).toArray();
    for (int i = 0; cancelling && i < length / 2 - 1; i++) {
      x[length - 1 - i] = -x[i];
      y[length - 1 - i] = y[i];
    }
    int[] cuts = random.ints(ranks + 1, 0, length + 1).sorted().toArray();
    cuts[0] = 0;
    cuts[ranks] = length;

    List<List<Double>> results =
        Simulator.of(ranks)
            .seed(seed)
            .run(comm -> {
              int from = cuts[comm.rank()];
              int count = cuts[comm.rank() + 1] - from;
              Span xs = Storage.pick(seed, comm.rank()).copyOf(span(x, floats).slice(from, count));
              Span ys = Storage.pick(~seed, comm.rank()).copyOf(span(y, floats).slice(from, count));
              return List.of(
                  Exact.sum(comm, xs),
                  Exact.dot(comm, xs, ys),
                  (double) Exact.sumAsFloat(comm, xs),
                  (double) Exact.dotAsFloat(comm, xs, ys));
            });

    DecimalSum sum = new DecimalSum(x, filled(length, 1));
    DecimalSum dot = new DecimalSum(x, y);
    assertThat(results)
        .containsOnly(
            List.of(sum.rounded(false), dot.rounded(false), sum.rounded(true), dot.rounded(true)));
  }

  @ParameterizedTest
  @EnumSource
  void longSlicesAtDifferentOffsets(Values values) {
    SplittableRandom random = new SplittableRandom(1);
    double[] all = DoubleStream.generate(() -> values.next(random, false)).limit(1107).toArray();
    double[] x = Arrays.copyOfRange(all, 7, 1107);
    double[] y = Arrays.copyOfRange(all, 2, 1102);
    Span xs = Span.of(all).slice(7, 1100);
    Double dot = new ExactSum().addProducts(xs, Span.of(all).slice(2, 1100)).doubleValue();
    Double sum = new ExactSum().add(xs).doubleValue();
    assertThat(List.of(dot, sum))
        .containsExactly(
            new DecimalSum(x, y).rounded(false), new DecimalSum(x, filled(1100, 1)).rounded(false));
  }

  @Test
  void sumsAtTheEdges() {
    assertSum(0.0);
    assertSum(-0.0, -0.0, -0.0);
    assertSum(0.0, -0.0, 0.0);
    assertSum(0.0, -1, 1, -0.0);
    assertSum(MAX, MAX, MAX, -MAX);
    assertSum(INFINITY, MAX, 0x1p970);
    assertSum(MAX, MAX, 0x1p970, -MIN);
    assertSum(-INFINITY, MAX, MAX, -INFINITY);
    assertSum(Double.NaN, INFINITY, -INFINITY);
    assertSum(Double.NaN, 1, Double.NaN);
    assertSum(1, 1, 0x1p-53);
    assertSum(1 + 0x1p-52, 1, 0x1p-53, MIN);
    assertSum(-1 - 0x1p-51, -1 - 0x1p-52, -0x1p-53);
    assertSum(MIN, MAX, MIN, -MAX);
  }

  @Test
  void productsAtTheEdges() {
    assertDot(1, new double[] {MAX, 1, -MAX}, new double[] {MAX, 1, MAX});
    assertDot(-0.0, new double[] {MIN}, new double[] {-MIN});
    assertDot(0.0, new double[] {MIN}, new double[] {0.5});
    assertDot(MIN, new double[] {MIN, MIN}, new double[] {0.5, MIN});
    assertDot(Double.NaN, new double[] {0}, new double[] {INFINITY});
    assertDot(-INFINITY, new double[] {MAX, MIN}, new double[] {MAX, -INFINITY});
    assertDot(-0x1p-104, new double[] {1 + 0x1p-52, -1}, new double[] {1 - 0x1p-52, 1});
  }

  @Test
  void floatsAreNotRoundedTwice() {
    Span terms = Span.of(new float[] {1, 0x1p-24f, 0x1p-100f});
    assertThat(Simulator.run(1, comm -> (Float) Exact.sumAsFloat(comm, terms)))
        .containsOnly(1 + 0x1p-23f);
    assertThat(Simulator.run(1, comm -> (Double) Exact.sum(comm, terms))).containsOnly(1 + 0x1p-24);
  }

  @Test
  void manyEqualTermsOverflowTheirBin() {
    double[] x = filled(10_000, -Math.nextDown(2.0));
    for (double[] y : List.of(x, filled(x.length, 1.7))) {
      ExactSum sum = new ExactSum().addProducts(Span.of(x), Span.of(y));
      assertThat(sum.doubleValue()).isEqualTo(new DecimalSum(x, y).rounded(false));
    }
    assertThat(new ExactSum().add(Span.of(x)).doubleValue()).isEqualTo(10_000 * x[0]);
  }

  @Test
  void productsAtAnyDistanceFromTheFirstAreAllCounted() {
    for (int repeats : new int[] {1, 8}) {
      double[] x = new double[201 * repeats];
      Arrays.setAll(x, i -> Math.scalb(1.1, (i + 100) % 201 - 100));
      ExactSum sum = new ExactSum().addProducts(Span.of(x), Span.of(filled(x.length, -1.7)));
      Arrays.stream(x).forEach(value -> sum.addProduct(value, 1.7));
      assertThat(sum.doubleValue()).isZero();
    }
  }

  @Test
  void aSumGoesOnAfterItIsReadAndReduced() {
    List<Double> results =
        Simulator.run(
            3,
            comm -> {
              ExactSum sum = new ExactSum().add(-1e300).addProduct(comm.rank(), 0.5);
              assertThat(sum.doubleValue()).isEqualTo(-1e300);
              return sum.allreduce(comm).addProduct(3, 1e300).doubleValue();
            });
    assertThat(results).containsOnly(1.5);
  }

  /** Also among enough -0.0, which changes no sum, to take the path for long inputs. */
  private static void assertSum(double expected, double... terms) {
    for (int padding : new int[] {0, terms.length == 0 ? 0 : 2000}) {
      Double sum = new ExactSum().add(padded(terms, padding, -0.0)).doubleValue();
      assertThat(sum).as(Arrays.toString(terms)).isEqualTo(Double.valueOf(expected));
    }
    assertDot(expected, terms, filled(terms.length, 1));
  }

  private static void assertDot(double expected, double[] x, double[] y) {
    for (int padding : new int[] {0, x.length == 0 ? 0 : 2000}) {
      ExactSum sum = new ExactSum().addProducts(padded(x, padding, -0.0), padded(y, padding, 1));
      assertThat((Double) sum.doubleValue()).isEqualTo(Double.valueOf(expected));
    }
  }

  private static Span padded(double[] terms, int padding, double filler) {
    double[] all = filled(terms.length + padding, filler);
    System.arraycopy(terms, 0, all, padding / 2, terms.length);
    return Span.of(all);
  }

  private static double[] filled(int length, double value) {
    return DoubleStream.generate(() -> value).limit(length).toArray();
  }

  private static Span span(double[] values, boolean floats) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      narrow[i] = (float) values[i];
    }
    return floats ? Span.of(narrow) : Span.of(values);
  }
}
