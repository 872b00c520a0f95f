package dev.tutti.testing.generators;

import static dev.tutti.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.index.IndexMap;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.model.Model;
import dev.tutti.testing.model.ModelOp;
import dev.tutti.testing.model.Values;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Each property has a planted bug, which must shrink to the smallest input that shows it. */
@AddLifecycleHook(
    value = ShrinkingTest.MustShrink.class,
    propagateTo = PropagationMode.ALL_DESCENDANTS)
class ShrinkingTest {
  private static final Generators LARGE = Generators.onRanks(1, 9);

  @Retention(RetentionPolicy.RUNTIME)
  @interface ShrinksTo {
    /** A pattern for the printed arguments. */
    String value();
  }

  static final class MustShrink implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) {
      PropertyExecutionResult result = property.execute();
      assertThat(result.falsifiedParameters()).as("a counterexample").isPresent();
      List<String> arguments =
          result.falsifiedParameters().orElseThrow().stream().map(String::valueOf).toList();
      assertThat(String.join("; ", arguments).replace('[', '<').replace(']', '>'))
          .matches(context.targetMethod().getAnnotation(ShrinksTo.class).value());
      return result.mapToSuccessful();
    }
  }

  @Provide
  Arbitrary<Trial<DistributedArray>> arrays() {
    return Generators.trials(LARGE.arrays(INT, Arbitraries.integers().between(-1000, 1000)));
  }

  @Provide
  Arbitrary<Trial<DistributedArray>> evenArrays() {
    return Generators.trials(LARGE.evenArrays(INT, Arbitraries.integers().between(0, 1000)));
  }

  @Provide
  Arbitrary<Trial<DistributedList<String>>> words() {
    return Generators.trials(LARGE.lists(Arbitraries.of("a", "b", "c")));
  }

  @Provide
  Arbitrary<Trial<CountMatrix>> matrices() {
    return Generators.trials(LARGE.countMatrices());
  }

  @Provide
  Arbitrary<Trial<IndexPattern>> maps() {
    return Generators.trials(LARGE.indexMaps());
  }

  @Provide
  Arbitrary<Trial<GridShape>> grids() {
    return Generators.trials(LARGE.grids());
  }

  @Provide
  Arbitrary<Integer> ranks() {
    return LARGE.rankCounts();
  }

  @Provide
  Arbitrary<Long> seeds() {
    return Generators.seeds();
  }

  @Property(seed = "1")
  @ShrinksTo("2 ranks, seed 0: <(int<>, int<-1>|int<-1>, int<>)>")
  void anEmptyRankOffersZeroAsItsMaximum(@ForAll("arrays") Trial<DistributedArray> trial) {
    int expected = Arrays.stream(trial.data().whole().toSpan().toIntArray()).max().orElse(0);
    List<Integer> results =
        trial
            .simulator()
            .run(comm -> {
              int own = Arrays.stream(trial.data().span(comm.rank()).toIntArray()).max().orElse(0);
              return comm.allreduce(own, Op.MAX);
            });
    assertEquals(expected, results.getFirst());
  }

  @Property(seed = "1")
  @ShrinksTo("3 ranks, seed 0: <int<0>, int<0>, int<1>>")
  void aButterflyForgetsRanksBeyondAPowerOfTwo(
      @ForAll("evenArrays") Trial<DistributedArray> trial) {
    List<Values> results =
        trial
            .simulator()
            .run(comm -> {
              Span data = trial.data().span(comm.rank());
              try (Communicator part =
                  comm.split(comm.rank() / Integer.highestOneBit(comm.size()))) {
                part.allreduce(data, Op.SUM);
              }
              return Values.of(data);
            });
    assertEquals(Model.reduce(trial.data().parts(), ModelOp.of(Op.SUM)), results.getFirst());
  }

  @Property(seed = "1")
  @ShrinksTo("3 ranks, seed \\d: <int<>, (int<>, int<0>|int<0>, int<>)>")
  void aRootTakesLengthsInOrderOfArrival(@ForAll("arrays") Trial<DistributedArray> trial) {
    trial
        .simulator()
        .run(comm -> {
          if (!comm.isRoot()) {
            comm.send(trial.data().span(comm.rank()), 0, 0);
            return;
          }
          for (int rank = 1; rank < comm.size(); rank++) {
            long length = comm.receive(Communicator.ANY_SOURCE, 0).data().length();
            assertEquals(trial.data().parts().get(rank).length(), length);
          }
        });
  }

  @Property(seed = "1")
  @ShrinksTo("2 ranks, seed 0: <(<0, 1>, <0, 0>|<0, 0>, <1, 0>)>")
  void receiveCountsAreTakenForSendCounts(@ForAll("matrices") Trial<CountMatrix> trial) {
    trial
        .simulator()
        .run(comm -> {
          long[] counts = trial.data().sendCounts(comm.rank());
          Span items = Span.zeros(INT, Arrays.stream(counts).sum());
          assertThat(comm.alltoallv(Blocks.of(items, counts)).counts()).isEqualTo(counts);
        });
  }

  @Property(seed = "1")
  @ShrinksTo("1 rank, seed 0: entries <1>, slots <<0:0, 0:0>>")
  void scatterIsUsedWhereEntriesRepeat(@ForAll("maps") Trial<IndexPattern> trial) {
    trial
        .simulator()
        .run(comm -> {
          IndexMap map = trial.data().create(comm);
          map.scatter(Span.zeros(INT, map.slotCount()), Span.zeros(INT, map.entryCount()));
        });
  }

  @Property(seed = "1")
  @ShrinksTo("2 ranks, seed 0: 2 periodic=<0>")
  void twoOtherNeighboursAreTakenToDiffer(@ForAll("grids") Trial<GridShape> trial) {
    trial
        .simulator()
        .run(comm -> {
          Grid grid = trial.data().create(comm);
          for (int axis = 0; axis < grid.axes(); axis++) {
            int[] step = new int[grid.axes()];
            step[axis] = 1;
            int next = grid.neighbor(step);
            step[axis] = -1;
            assertThat(grid.extent(axis) == 1 || grid.neighbor(step) != next).isTrue();
          }
        });
  }

  @Property(seed = "1")
  @ShrinksTo("3; 0")
  void sixteenIsSharedOutEvenly(@ForAll("ranks") int ranks, @ForAll("seeds") long seed) {
    Simulator simulator = Simulator.of(ranks).seed(seed);
    assertEquals(16, simulator.run(comm -> comm.allreduce(16 / comm.size(), Op.SUM)).getFirst());
  }

  @Property(seed = "1")
  @ShrinksTo("2 ranks, seed 0: <(<a>, <b>|<b>, <a>)>")
  void wordsAreJoinedTheWrongWayRound(@ForAll("words") Trial<DistributedList<String>> trial) {
    List<String> joined =
        trial
            .simulator()
            .run(comm -> {
              String own = String.join("", trial.data().part(comm.rank()));
              return comm.allreduceValues(own, Codec.STRING, (left, right) -> right + left);
            });
    assertEquals(String.join("", trial.data().whole()), joined.getFirst());
  }
}
