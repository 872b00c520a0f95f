package dev.tutti.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.spi.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The kernels' source, compiled for the stand-in driver, against the host's arithmetic. */
class KernelsTest {
  private static final List<Op> BUILT_IN =
      List.of(
          Op.SUM,
          Op.PRODUCT,
          Op.MIN,
          Op.MAX,
          Op.BIT_AND,
          Op.BIT_OR,
          Op.BIT_XOR,
          Op.LOGICAL_AND,
          Op.LOGICAL_OR,
          Op.LOGICAL_XOR,
          Op.MIN_LOC,
          Op.MAX_LOC);
  private static final double[] NASTY = {
    0.0,
    -0.0,
    1,
    -1,
    0.1,
    1e16,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MIN_NORMAL,
    Float.MIN_VALUE,
    -Float.MIN_NORMAL,
    Float.MAX_VALUE
  };
  private static final int LENGTH = 1202;

  private final Random random = new Random(1);

  @BeforeAll
  static void install() throws Exception {
    StandIn.install();
  }

  @ParameterizedTest
  @EnumSource
  void everyStepGivesTheHostsBits(ElementType type) {
    assertThat(BUILT_IN).hasSize(Op.Kind.values().length - 1);
    List<Op> ops = new ArrayList<>(BUILT_IN);
    ops.add(Op.of("shift", type, 2, KernelsTest::shift));
    Simulator.run(
        1,
        comm -> {
          try (Gpu gpu = Gpu.open(comm)) {
            for (Op op : ops.stream().filter(each -> each.supports(type)).toList()) {
              for (int layout = 0; layout < 4; layout++) {
                compareAll(gpu, type, op, layout);
              }
            }
          }
          return 0;
        });
  }

  /** Every half, and the floats at, just below and just above the middle between any two. */
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void conversionsGiveTheHostsBits(ElementType type) {
    short[] bits = new short[1 << Short.SIZE];
    IntStream.range(0, bits.length).forEach(i -> bits[i] = (short) i);
    Span halves = Span.of(Span.of(bits).memory(), type);
    float[] values = halves.toFloatArray();
    float[] awkward = Arrays.copyOf(values, 4 * values.length);
    for (int i = 1; i < values.length; i++) {
      float middle = values[i] + (values[i] - values[i - 1]) / 2;
      awkward[values.length + 3 * i] = middle;
      awkward[values.length + 3 * i + 1] = Math.nextDown(middle);
      awkward[values.length + 3 * i + 2] = Math.nextUp(middle);
    }
    Span expected = Span.zeros(type, awkward.length);
    Span.of(awkward).convertTo(expected);
    Simulator.run(
        1,
        comm -> {
          try (Gpu gpu = Gpu.open(comm)) {
            long launches = StandIn.count("Launches");
            Span widened = gpu.allocate(ElementType.FLOAT, values.length);
            gpu.copyOf(halves).convertTo(widened);
            Span rounded = gpu.allocate(type, awkward.length);
            gpu.copyOf(Span.of(awkward)).convertTo(rounded);
            assertThat(StandIn.count("Launches") - launches).isEqualTo(2);
            assertThat(Arrays.mismatch(widened.toFloatArray(), values)).isEqualTo(-1);
            assertThat(Arrays.mismatch(rounded.toFloatArray(), expected.toFloatArray()))
                .isEqualTo(-1);
          }
          return 0;
        });
  }

  private static void shift(Span left, Span right, Span result) {
    left.slice(1, 1).copyTo(result);
    right.slice(0, 1).copyTo(result.slice(1, 1));
  }

  private void compareAll(Gpu gpu, ElementType type, Op op, int layout) {
    int width = op.width() * (layout % 3 + 1);
    int items = LENGTH / width;
    Span repeating = Span.of(random.ints(items, 0, items / 5).toArray());
    List<Integer> shuffled = new ArrayList<>(IntStream.range(0, items).boxed().toList());
    Collections.shuffle(shuffled, random);
    Span distinct = Span.of(shuffled.stream().limit(items - 9).mapToLong(i -> i).toArray());
    List<BiConsumer<Workspace, Span[]>> steps =
        List.of(
            (w, s) -> w.reduce(op, s[0], 0, s[1], 0, s[2], 0, LENGTH),
            (w, s) -> w.reduce(op, s[0], 2, s[1], 4, s[1], 4, LENGTH - 4),
            (w, s) -> w.scatterReduce(op, s[0], 0, repeating, s[1], width),
            (w, s) -> w.gather(s[0], repeating, s[1], 0, width),
            (w, s) -> w.scatter(s[0], 3, distinct, s[1], width),
            (w, s) -> w.copy(s[0], 1, s[1], 5, LENGTH - 7));
    for (int step = 0; step < steps.size(); step++) {
      List<Span> host = List.of(nasty(type), nasty(type), nasty(type));
      List<Span> device = host.stream().map(gpu::copyOf).toList();
      for (List<Span> side : List.of(host, device)) {
        try (Workspace workspace = side.getFirst().memory().space().openWorkspace()) {
          Span[] views = side.stream().map(span -> lay(span, layout)).toArray(Span[]::new);
          steps.get(step).accept(workspace, views);
        }
      }
      for (int i = 0; i < host.size(); i++) {
        assertThat(canonical(device.get(i)).segment().mismatch(canonical(host.get(i)).segment()))
            .as("the first wrong byte: %s, layout %d, step %d, span %d", op, layout, step, i)
            .isEqualTo(-1);
        gpu.free(device.get(i));
      }
    }
  }

  /** Aligned for vectors, not aligned, strided, or a box. */
  private static Span lay(Span span, int layout) {
    if (layout == 3) {
      return span.slice(0, 7 * 240)
          .box(new long[] {24, 10, 7}, new long[] {0, 1, 1}, new long[] {24, 9, 6})
          .slice(8, LENGTH);
    }
    return layout < 2 ? span.slice(layout, LENGTH) : span.strided(241, 5, 7).slice(2, LENGTH);
  }

  private Span nasty(ElementType type) {
    Span elements = Span.zeros(type, 7 * 241);
    Span span = elements.parts();
    for (int i = 0; i < span.length(); i++) {
      boolean plain = random.nextInt(3) == 0;
      double real = plain ? random.nextGaussian() : NASTY[random.nextInt(NASTY.length)];
      long whole =
          plain
              ? random.nextLong()
              : (1L << (8 * type.bytes() - 1)) * random.nextInt(2) - random.nextInt(2);
      switch (span.type()) {
        case BYTE -> span.setByte(i, (byte) whole);
        case SHORT -> span.setShort(i, (short) whole);
        case INT -> span.setInt(i, (int) whole);
        case LONG -> span.setLong(i, whole);
        case BOOLEAN -> span.setBoolean(i, random.nextBoolean());
        case CHAR -> span.setChar(i, (char) whole);
        case FLOAT, FLOAT16, BFLOAT16 -> span.setFloat(i, (float) real);
        default -> span.setDouble(i, real);
      }
    }
    return elements;
  }

  /** Any NaN counts as one value. */
  private static Span canonical(Span span) {
    Span copy = span.copy().parts();
    for (int i = 0; i < copy.length(); i++) {
      if (copy.type().isFloatingPoint()
          && copy.type() != ElementType.DOUBLE
          && Float.isNaN(copy.getFloat(i))) {
        copy.setFloat(i, Float.NaN);
      } else if (copy.type() == ElementType.DOUBLE && Double.isNaN(copy.getDouble(i))) {
        copy.setDouble(i, Double.NaN);
      }
    }
    return copy;
  }
}
