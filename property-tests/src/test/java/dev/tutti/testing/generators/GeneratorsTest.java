package dev.tutti.testing.generators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.index.IndexMap;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.model.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.Shrinkable;

/**
 * Values and their shrunk forms keep to their limits, fit the library, and include awkward ones.
 */
class GeneratorsTest {
  private static final Generators SMALL = Generators.onRanks(2, 6).maxItems(3);

  @Example
  void arraysHaveEmptyAndFullRanksOfEveryType() {
    for (ElementType type : ElementType.values()) {
      List<DistributedArray> all =
          checkAll(
              SMALL.arrays(type, Arbitraries.just(7)),
              array ->
                  assertThat(array.parts())
                      .allMatch(part -> part.type() == type && part.length() <= 3)
                      .allMatch(part ->
                          part.toString()
                              .matches("\\w+\\[((7(\\.0)?|true|\\(7.0, 0.0\\))(, )?)*]")));
      assertThat(all).anyMatch(array -> array.whole().length() == 0);
      assertThat(all).anyMatch(array -> lengths(array).containsAll(List.of(0, 3)));
    }
  }

  @Example
  void evenArraysStayEven() {
    List<DistributedArray> all =
        checkAll(
            SMALL.evenArrays(ElementType.DOUBLE, Arbitraries.of(-0.0, Double.NaN)),
            array -> assertThat(lengths(array)).containsOnly(lengths(array).getFirst()));
    assertThat(all).anyMatch(array -> array.parts().contains(Values.of(-0.0, Double.NaN)));
  }

  @Example
  void matricesDescribeAnAlltoallv() {
    for (CountMatrix matrix : checkAll(SMALL.countMatrices(), GeneratorsTest::isSquare)) {
      Simulator.run(
          matrix.ranks(),
          comm -> {
            long[] counts = matrix.sendCounts(comm.rank());
            Span items = Span.zeros(ElementType.INT, Arrays.stream(counts).sum());
            assertThat(comm.alltoallv(Blocks.of(items, counts)).counts())
                .isEqualTo(matrix.receiveCounts(comm.rank()));
          });
    }
  }

  @Example
  void indexMapsAgreeWithTheirModelAndAreOfEveryKind() {
    assertThat(checkAll(SMALL.indexMaps(), GeneratorsTest::namesOnlyEntriesThatExist))
        .extracting(GeneratorsTest::gatherAndClassify)
        .contains(IndexMap.Kind.values());
  }

  @Example
  void gridsAgreeWithTheirModel() {
    List<GridShape> all =
        checkAll(SMALL.grids(), shape -> assertThat(shape.model().extents()).hasSizeBetween(1, 3));
    for (GridShape shape : all) {
      Simulator.run(
          shape.ranks(),
          comm -> {
            Grid grid = shape.create(comm);
            assertThat(grid.toString()).startsWith(shape.toString());
          });
    }
    assertThat(all).anyMatch(shape -> shape.toString().startsWith("2x3"));
  }

  @Example
  void badLimitsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Generators.onRanks(0, 4))
        .withMessage("Generators.onRanks: 0..4 is not a range within 1..1048576");
    assertThatIllegalArgumentException().isThrownBy(() -> Generators.onRanks(3, 2));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SMALL.maxItems(-1))
        .withMessage("Generators.maxItems: the limit is -1, but must be at least 0");
  }

  /** Checks values along random paths of shrinking, which must end, and returns the first ones. */
  private static <T extends Distributed> List<T> checkAll(Arbitrary<T> values, Consumer<T> check) {
    Random random = new Random(1);
    List<Shrinkable<T>> drawn = values.generator(100).stream(random).limit(100).toList();
    for (Shrinkable<T> start : drawn) {
      List<Shrinkable<T>> forms = List.of(start);
      for (int steps = 0; !forms.isEmpty(); steps++) {
        Shrinkable<T> form = forms.get(random.nextInt(forms.size()));
        assertThat(steps).isLessThan(1000);
        assertThat(form.value().ranks()).isBetween(2, 6);
        check.accept(form.value());
        forms = form.shrink().toList();
      }
    }
    List<T> all = drawn.stream().map(Shrinkable::value).toList();
    assertThat(all).extracting(Distributed::ranks).contains(2, 3, 4, 5, 6);
    return all;
  }

  private static void isSquare(CountMatrix matrix) {
    assertThat(matrix.rows())
        .allSatisfy(row -> assertThat(row).hasSize(matrix.ranks()).allMatch(n -> n >= 0 && n <= 3));
  }

  private static void namesOnlyEntriesThatExist(IndexPattern pattern) {
    assertThat(pattern.entryCounts()).allMatch(count -> count <= 3);
    assertThat(pattern.model().slots())
        .hasSize(pattern.ranks())
        .allSatisfy(slots ->
            assertThat(slots)
                .hasSizeLessThanOrEqualTo(3)
                .allMatch(slot -> slot.index() < pattern.entryCounts().get(slot.owner())));
  }

  private static IndexMap.Kind gatherAndClassify(IndexPattern pattern) {
    List<Values> entries =
        IntStream.range(0, pattern.ranks())
            .mapToObj(r -> IntStream.range(10 * r, 10 * r + pattern.entryCounts().get(r)).toArray())
            .map(Values::of)
            .toList();
    return Simulator.run(
            pattern.ranks(),
            comm -> {
              IndexMap map = pattern.create(comm);
              assertThat(Values.of(map.gather(entries.get(comm.rank()).toSpan())))
                  .isEqualTo(pattern.model().gather(entries, 1).get(comm.rank()));
              return map.kind();
            })
        .getFirst();
  }

  private static List<Integer> lengths(DistributedArray array) {
    return array.parts().stream().map(Values::length).toList();
  }
}
