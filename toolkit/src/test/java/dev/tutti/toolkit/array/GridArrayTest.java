package dev.tutti.toolkit.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Topology;
import dev.tutti.partition.Partition;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.call.Shapes;
import dev.tutti.toolkit.support.Runs;
import dev.tutti.toolkit.support.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GridArrayTest {
  @Property(tries = 120, seed = "4")
  void anyLayoutIsRedistributedToAnyOther(
      @ForAll @IntRange(min = 1, max = 8) int ranks, @ForAll ElementType type, @ForAll long seed) {
    Random random = new Random(seed);
    long[] shape = Samples.shape(random);
    List<Span> wholes =
        List.of(Samples.whole(random, type, shape), Samples.whole(random, ElementType.INT, shape));
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          ArrayLayout from = Samples.layout(comm, shape, seed);
          ArrayLayout to = Samples.layout(comm, shape, seed + 1);
          Redistribution plan = Redistribution.between(from, to);
          for (Span whole : wholes) {
            GridArray target = to.zeros(whole.type());
            plan.copy(Samples.partOf(whole, from), target);
            Samples.assertHolds(target, whole);
          }
        });
  }

  @Property(tries = 60, seed = "5")
  void everyElementHasOneOwnerAndOnePlace(
      @ForAll @IntRange(min = 1, max = 8) int ranks, @ForAll long seed) {
    long[] shape = Samples.shape(new Random(seed));
    Span numbers = Span.of(LongStream.range(0, Shapes.elementsOf(shape)).toArray());
    List<long[]> held =
        Simulator.runWithResults(
            ranks,
            comm -> {
              ArrayLayout layout = Samples.layout(comm, shape, seed);
              GridArray array = Samples.partOf(numbers, layout);
              for (long number : array.interior().toLongArray()) {
                long[] global = new long[shape.length];
                long rest = number;
                for (int axis = shape.length - 1; axis >= 0; rest /= shape[axis--]) {
                  global[axis] = rest % shape[axis];
                }
                assertThat(layout.owner(global)).isEqualTo(comm.rank());
                assertThat(array.data().getLong(layout.localIndex(global))).isEqualTo(number);
              }
              return array.interior().toLongArray();
            });
    assertThat(held.stream().flatMapToLong(Arrays::stream).sorted().toArray())
        .isEqualTo(numbers.toLongArray());
  }

  @Property(tries = 30, seed = "6")
  void aHaloHoldsTheElementsAroundTheBox(
      @ForAll @IntRange(min = 1, max = 9) int ranks,
      @ForAll @IntRange(min = 1, max = 6) int rows,
      @ForAll @IntRange(min = 1, max = 3) int width) {
    long[] shape = {rows, 5, 2};
    Span numbers = Span.of(LongStream.rangeClosed(1, rows * 10L).toArray());
    Simulator.run(
        ranks,
        comm -> {
          Grid grid = Grid.of(comm, Topology.automatic(2).periodic(1));
          ArrayLayout layout = ArrayLayout.of(grid, shape).withHaloAndCorners(width, 1);
          GridArray array = Samples.partOf(numbers, layout);
          array.exchangeHalo();
          assertThat(layout.stride(0)).isEqualTo((layout.count(1) + 2) * 2);
          for (long local = 0; local < layout.length(); local++) {
            long[] at = layout.globalIndex(local);
            at[1] = Math.floorMod(at[1], 5);
            assertThat(array.data().getLong(local))
                .isEqualTo(at[0] < 0 || at[0] >= rows ? 0 : Samples.flat(at, shape) + 1);
          }
        });
  }

  @Test
  void noScheduleChangesTheResult() {
    long[] shape = {5, 3};
    Span whole = Samples.whole(new Random(1), ElementType.INT, shape);
    Runs.assertCleanSearch(
        4,
        comm -> {
          GridArray blocks =
              Samples.partOf(whole, ArrayLayout.slabs(comm, shape))
                  .redistribute(ArrayLayout.split(comm, shape, 0, 1).withHalo(1));
          blocks.exchangeHaloAsync().await();
          return blocks.data();
        });
  }

  @Test
  void badArgumentsAreNamed() {
    assertThat(
            Runs.sameError(
                3, TuttiException.class, comm -> ArrayLayout.slabs(comm, comm.rank() == 2 ? 5 : 4)))
        .isEqualTo(
            "ArrayLayout.slabs on rank 2: the layout is [balanced(5, 3)] here, but [balanced(4, 3)] on rank 0");
    Simulator.run(
        2,
        comm -> {
          ArrayLayout layout = ArrayLayout.slabs(comm, 4, 3);
          GridArray array = layout.zeros(ElementType.INT);
          assertThatThrownBy(() -> ArrayLayout.slabs(comm, 1L << 40, 1L << 40))
              .hasMessageContaining("at most");
          assertThatThrownBy(() -> ArrayLayout.split(comm, new long[] {4}, 1))
              .hasMessageContaining("axes to cut are [1]");
          assertThatThrownBy(
                  () -> ArrayLayout.of(Grid.of(comm, 2), List.of(Partition.blockCyclic(8, 2, 2))))
              .hasMessageContaining("needs one block for each of the grid's 2 coordinates");
          assertThatThrownBy(() -> layout.wrap(Span.of(new int[5])))
              .hasMessageEndingWith("has 6 elements");
          assertThatThrownBy(() -> layout.owner(4, 0))
              .hasMessageContaining("[4, 0] is outside the array");
          assertThatThrownBy(array::exchangeHalo).hasMessageContaining("the layout has no halo");
          assertThatThrownBy(() -> array.redistribute(ArrayLayout.slabs(comm, 3, 4)))
              .hasMessageEndingWith("the shapes [4, 3] and [3, 4] differ");
          Redistribution plan = Redistribution.between(layout, layout);
          assertThatThrownBy(() -> plan.copy(array, array)).hasMessageEndingWith("share memory");
          assertThatThrownBy(() -> plan.copy(array, layout.withHalo(1).zeros(ElementType.INT)))
              .hasMessageContaining("the target has the layout");
        });
  }
}
