package dev.tutti.toolkit.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Topology;
import dev.tutti.partition.Partition;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Shapes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Whole arrays with random bits, and layouts of every kind. */
public final class Samples {
  private Samples() {}

  /** Of 0 to 4 axes, now and then empty. */
  public static long[] shape(Random random) {
    return random.ints(random.nextInt(5), 0, 40).mapToLong(n -> n == 0 ? 0 : 1 + n % 7).toArray();
  }

  public static Span whole(Random random, ElementType type, long[] shape) {
    byte[] bytes = new byte[(int) Shapes.elementsOf(shape) * type.bytes()];
    random.nextBytes(bytes);
    return Span.of(MemorySegment.ofArray(bytes), type);
  }

  public static byte[] bytesOf(Span span) {
    return span.copy().segment().toArray(ValueLayout.JAVA_BYTE);
  }

  /** Every rank gives the same seed. */
  public static ArrayLayout layout(Communicator comm, long[] shape, long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int kind = random.nextInt(5);
    if (kind == 0) {
      return random.nextBoolean()
          ? ArrayLayout.slabs(comm, shape)
          : ArrayLayout.onRoot(comm, shape);
    }
    if (kind == 1 && shape.length > 0) {
      return ArrayLayout.split(comm, shape, random.ints(3, 0, shape.length).distinct().toArray());
    }
    Grid grid = Grid.of(comm, Topology.automatic(1 + random.nextInt(3)));
    List<Partition> cuts = new ArrayList<>();
    for (int axis = 0; axis < shape.length; axis++) {
      long[] counts = new long[axis < grid.axes() ? grid.extent(axis) : 1];
      random.ints(shape[axis], 0, counts.length).forEach(block -> counts[block]++);
      cuts.add(Partition.blocks(counts));
    }
    ArrayLayout layout = kind == 2 ? ArrayLayout.of(grid, shape) : ArrayLayout.of(grid, cuts);
    return shape.length >= grid.axes() ? layout.withHalo(random.nextInt(3)) : layout;
  }

  /** This rank's part of the whole, copied element by element. Its halo is zero. */
  public static GridArray partOf(Span whole, ArrayLayout layout) {
    GridArray array = layout.zeros(whole.type());
    for (long local = 0; local < layout.length(); local++) {
      long[] global = layout.globalIndex(local);
      boolean isOwn =
          IntStream.range(0, global.length)
              .allMatch(a ->
                  global[a] >= layout.start(a) && global[a] < layout.start(a) + layout.count(a));
      if (isOwn) {
        whole.slice(flat(global, layout.shape()), 1).copyTo(array.data().slice(local, 1));
      }
    }
    return array;
  }

  public static void assertHolds(GridArray array, Span whole) {
    assertThat(array.data().type()).isEqualTo(whole.type());
    assertThat(bytesOf(array.data())).isEqualTo(bytesOf(partOf(whole, array.layout()).data()));
  }

  public static long flat(long[] index, long[] shape) {
    long flat = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      flat = flat * shape[axis] + index[axis];
    }
    return flat;
  }
}
