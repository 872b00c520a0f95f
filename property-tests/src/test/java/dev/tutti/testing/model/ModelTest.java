package dev.tutti.testing.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.model.ModelMap.Entry;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the model to results that can be worked out on paper. */
class ModelTest {
  private static final ModelOp SUM = ModelOp.of(Op.SUM);
  private static final ModelOp MINUS =
      ModelOp.of(1, (a, b) -> Values.of(a.bits()[0] - b.bits()[0]));

  @Test
  void theExampleInTheManual() {
    List<Values> data = List.of(Values.of(1e16), Values.of(1.0), Values.of(-1e16), Values.of(1.0));
    List<Values> results =
        Simulator.run(
            4,
            comm -> {
              Span mine = data.get(comm.rank()).toSpan();
              comm.scan(mine, Op.SUM);
              return Values.of(mine);
            });
    assertThat(results).isEqualTo(Model.scan(data, ModelOp.of(Op.SUM)));
    assertThat(results.getLast()).isEqualTo(Values.of(0.0));
  }

  @Test
  void foldsOverTheTree() {
    List<Values> powers = IntStream.range(0, 7).mapToObj(i -> Values.of(1L << i)).toList();
    assertThat(Model.reduce(powers, MINUS))
        .isEqualTo(Values.of(((1L - 2) - (4 - 8)) - ((16 - 32) - 64)));
    assertThat(Model.exclusiveScan(powers.subList(0, 3), MINUS.withIdentity(Values.of(9L))))
        .containsExactly(Values.of(9L), Values.of(1L), Values.of(-1L));
  }

  @Test
  void arithmeticIsJavas() {
    Values shorts = Values.of(Span.of(new short[] {16384}));
    assertThat(SUM.apply(shorts, shorts)).hasToString("short[-32768]");
    assertThat(ModelOp.of(Op.MIN).apply(Values.of(0.0, 1.0), Values.of(-0.0, Double.NaN)))
        .hasToString("double[-0.0, NaN]");
    assertThat(ModelOp.of(Op.MAX_LOC).apply(Values.of(5, 8, 1, 0), Values.of(5, 2, 3, 9)))
        .isEqualTo(Values.of(5, 2, 3, 9));
  }

  @Test
  void valuesAreComparedByBitsWithOneNaN() {
    assertThat(Values.of(0.0)).isNotEqualTo(Values.of(-0.0)).isNotEqualTo(Values.of(0L));
    assertThat(Values.ofBits(ElementType.DOUBLE, -1)).isEqualTo(Values.of(Double.NaN));
  }

  @Test
  void blocksMove() {
    List<List<Values>> blocks =
        List.of(List.of(Values.of(1), Values.of(2, 3)), List.of(Values.of(10), Values.of(20, 30)));
    assertThat(Model.alltoall(blocks).stream().map(Model::gather))
        .containsExactly(Values.of(1, 10), Values.of(2, 3, 20, 30));
    assertThat(Model.reduceScatter(blocks, SUM)).containsExactly(Values.of(11), Values.of(22, 33));
    assertThat(Model.scatter(Values.of(1, 2, 3, 4), 2))
        .containsExactly(Values.of(1, 2), Values.of(3, 4));
    assertThat(Model.split(List.of(7, 3, 7, 7), List.of(1, 0, 0, 1)))
        .containsExactly(List.of(2, 0, 3), List.of(1));
  }

  @Test
  void mapsGatherAndAccumulateInOrder() {
    List<Values> entries = List.of(Values.of(0, 0, 9, 9), Values.of(1, 1, 9, 9));
    assertThat(ModelMap.toRanks(Collections.nCopies(2, List.of(0, 1, 0, 1))).gather(entries, 1))
        .containsOnly(Values.of(0, 9, 1, 9));
    ModelOp append = ModelOp.of(1, (a, b) -> Values.of(10 * a.bits()[0] + b.bits()[0]));
    Entry named = new Entry(1, 0);
    assertThat(
            new ModelMap(List.of(List.of(named, named), List.of(named)))
                .accumulate(
                    List.of(Values.of(2L, 3L), Values.of(4L)),
                    List.of(Values.of(8L), Values.of(1L)),
                    1,
                    append))
        .containsExactly(Values.of(8L), Values.of(1234L));
  }

  @Test
  void halosWrapOnlyPeriodicAxesAndReachBeyondANeighbour() {
    ModelGrid grid = new ModelGrid(List.of(2, 3), Set.of(1));
    assertThat(grid.neighbor(0, List.of(1, -1))).isEqualTo(5);
    assertThat(grid.neighbor(0, List.of(-1, 0))).isEqualTo(Communicator.NO_RANK);
    ModelHalo halo =
        new ModelHalo(
            new ModelGrid(List.of(2), Set.of(0)), List.of(List.of(2, 1)), List.of(2), false);
    assertThat(halo.exchange(List.of(Values.of(0, 0, 1, 2, 0, 0), Values.of(0, 0, 3, 0, 0))))
        .containsExactly(Values.of(2, 3, 1, 2, 3, 1), Values.of(1, 2, 3, 1, 2));
  }

  @Test
  void misuseIsNamed() {
    assertThatThrownBy(() -> SUM.apply(Values.of(1), Values.of(1, 2)))
        .hasMessageContaining("int[1] and int[1, 2]");
    assertThatThrownBy(() -> ModelOp.of(Op.BIT_OR).apply(Values.of(1f), Values.of(1f)))
        .hasMessage("BIT_OR cannot combine floats");
    assertThatThrownBy(() -> ModelOp.of(Op.ofInts("mine", Math::min)))
        .hasMessageContaining("mine is not built in");
    assertThatThrownBy(() -> MINUS.identity(ElementType.LONG, 1))
        .hasMessageContaining("no identity");
    assertThatThrownBy(() -> Model.scatter(Values.of(1, 2, 3), 2))
        .hasMessage("scatter: 3 elements are not 2 equal blocks");
  }
}
