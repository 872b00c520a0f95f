package dev.tutti.properties.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.testing.program.TestOp;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Small programs with booleans, chars, halves, complex numbers and boxes, as users write them. */
public final class TypeScenarios {
  private TypeScenarios() {}

  public static void flagsAndLettersAreCombinedInTheirArrays(Communicator comm) {
    boolean[] flags = {comm.rank() == comm.size() - 1, false, true};
    comm.allreduce(Span.of(flags), Op.LOGICAL_OR);
    assertThat(flags).containsExactly(true, false, true);

    char[] letters = {comm.isRoot() ? Character.MAX_VALUE : 'a', (char) ('a' + comm.rank())};
    comm.allreduce(Span.of(letters), Op.MAX);
    assertThat(letters).containsExactly(Character.MAX_VALUE, (char) ('a' + comm.size() - 1));
  }

  /** Bfloat16s are 2 apart from 256 on, so a 1 that is added by itself can vanish. */
  public static void gradientsInBfloat16AreRoundedOnce(Communicator comm) {
    for (int length : new int[] {3, 40_000}) {
      float[] gradients = new float[length];
      Arrays.fill(gradients, comm.isRoot() ? 256 : 1);
      Span halves = Span.ofBfloat16(new short[length]);
      Span.of(gradients).convertTo(halves);
      comm.allreduce(halves, Op.SUM);
      halves.convertTo(Span.of(gradients));
      assertThat(gradients).containsOnly(2 * (float) Math.rint((255 + comm.size()) / 2.0));
    }
  }

  public static void aHistogramOfHalvesKeepsCounting(Communicator comm) {
    Span ones = Span.ofFloat16(new short[4096]);
    IntStream.range(0, 4096).forEach(i -> ones.setFloat(i, 1));
    Span bin = Span.ofFloat16(new short[1]);
    IndexMap.of(comm, Partition.balanced(comm.size(), comm.size()), Span.of(new int[4096]))
        .accumulate(ones, bin, Op.SUM);
    assertThat(bin.getFloat(0)).isEqualTo(comm.isRoot() ? 4096f * comm.size() : 0);
  }

  public static void aScanOfTheImaginaryUnitTurnsRoundTheCircle(Communicator comm) {
    double[] z = {0, 1};
    comm.scan(Span.ofComplex(z), Op.PRODUCT);
    double angle = (comm.rank() + 1) * Math.PI / 2;
    assertThat(new long[] {(long) z[0], (long) z[1]})
        .containsExactly(Math.round(Math.cos(angle)), Math.round(Math.sin(angle)));
  }

  public static void aFaceOfACubeMovesWithoutPacking(Communicator comm) {
    long[] shape = {4, 4, 4};
    long[] face = {2, 2, 1};
    int[] cube = IntStream.range(0, 64).map(i -> 100 * comm.rank() + i).toArray();
    int[] expected = cube.clone();
    for (int ghost : new int[] {20, 24, 36, 40}) {
      expected[ghost] = 100 * Ring.previous(comm) + ghost + 2;
    }
    Span last = Span.of(cube).box(shape, new long[] {1, 1, 2}, face);
    Span ghosts = Span.of(cube).box(shape, new long[] {1, 1, 0}, face);
    comm.sendReceive(last, Ring.next(comm), 0, ghosts, Ring.previous(comm), 0);
    assertThat(cube).isEqualTo(expected);
  }

  public static void whatMakesNoSenseForATypeIsRefused(Communicator comm) {
    for (ElementType type : ElementType.values()) {
      for (TestOp op : TestOp.values()) {
        assertThat(op.inLibrary(type).supports(type))
            .as("%s of %s", op, type)
            .isEqualTo(op.supports(type));
      }
    }
    assertThatThrownBy(() -> comm.allreduce(Span.ofComplex(new float[2]), Op.MAX))
        .isInstanceOf(TuttiException.class)
        .hasMessageContainingAll("allreduce", "MAX cannot combine complex_floats");
    assertThatThrownBy(() -> Span.ofComplex(new double[3])).hasMessageContaining("double[3]");
    assertThatThrownBy(() -> Span.ofFloat16(new short[1]).convertTo(Span.of(new short[1])))
        .hasMessageContainingAll("float16[1]", "short[1]");
  }
}
