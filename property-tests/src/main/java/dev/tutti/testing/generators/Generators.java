package dev.tutti.testing.generators;

import dev.tutti.ElementType;
import dev.tutti.simulator.Simulator;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.model.Values;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;

/**
 * Generates inputs for a range of rank counts. They favour empty and lopsided ranks, and shrink by
 * dropping ranks while keeping the other ranks' data. A generator is immutable.
 *
 * {@snippet :
 * Arbitrary<Trial<DistributedArray>> inputs =
 *     Generators.trials(Generators.onRanks(1, 8).arrays(ElementType.INT, Arbitraries.integers()));
 * }
 */
@SuppressWarnings("exports") // Callers require jqwik themselves.
public final class Generators {
  private static final int DEFAULT_MAX_ITEMS = 8;

  private final Limits limits;

  private Generators(Limits limits) {
    this.limits = limits;
  }

  /** Generators for rank counts from {@code min} to {@code max}, with up to 8 items a rank. */
  public static Generators onRanks(int min, int max) {
    if (min < 1 || min > max || max > Simulator.MAX_RANKS) {
      throw new IllegalArgumentException(
          "Generators.onRanks: %d..%d is not a range within 1..%d"
              .formatted(min, max, Simulator.MAX_RANKS));
    }
    return new Generators(new Limits(min, max, DEFAULT_MAX_ITEMS));
  }

  /** Simulator seeds, which shrink towards 0, the plain schedule. */
  public static Arbitrary<Long> seeds() {
    return Arbitraries.longs().greaterOrEqual(0);
  }

  /**
   * The data with a schedule. The two shrink together: smaller data that passes on the failing
   * schedule is also tried on others.
   */
  public static <T extends Distributed> Arbitrary<Trial<T>> trials(Arbitrary<T> data) {
    return Arbitraries.fromGeneratorWithSize(size -> {
      RandomGenerator<T> values = data.generator(size, true);
      return random -> TrialDraft.random(values.next(random), random).shrinkable();
    });
  }

  /** These generators with another limit on a rank's elements, entries and slots, or on a count. */
  public Generators maxItems(int maxItems) {
    if (maxItems < 0) {
      throw new IllegalArgumentException(
          "Generators.maxItems: the limit is %d, but must be at least 0".formatted(maxItems));
    }
    return new Generators(new Limits(limits.minRanks(), limits.maxRanks(), maxItems));
  }

  /** Rank counts alone. */
  public Arbitrary<Integer> rankCounts() {
    return Arbitraries.integers().between(limits.minRanks(), limits.maxRanks());
  }

  /**
   * Arrays with parts of any lengths. The elements are cast to the type: a boolean is true unless
   * the number is 0, and a complex number is real.
   */
  public Arbitrary<DistributedArray> arrays(
      ElementType type, Arbitrary<? extends Number> elements) {
    return parts(elements, /* even= */ false, parts -> arrayOf(type, parts));
  }

  /** Arrays whose parts have one length, as reductions need. The elements are cast to the type. */
  public Arbitrary<DistributedArray> evenArrays(
      ElementType type, Arbitrary<? extends Number> elements) {
    return parts(elements, /* even= */ true, parts -> arrayOf(type, parts));
  }

  /** A list of any length for each rank, of values such as records. */
  public <T> Arbitrary<DistributedList<T>> lists(Arbitrary<T> elements) {
    return parts(elements, /* even= */ false, DistributedList<T>::new);
  }

  /** Square matrices of counts. */
  public Arbitrary<CountMatrix> countMatrices() {
    return drafted(random -> MatrixDraft.random(limits, random));
  }

  /** Index maps of all four kinds. */
  public Arbitrary<IndexPattern> indexMaps() {
    return drafted(random -> PatternDraft.random(limits, random));
  }

  /** Grids of one to three axes, each periodic or not. */
  public Arbitrary<GridShape> grids() {
    return drafted(random -> GridDraft.random(limits, random));
  }

  private <E, T> Arbitrary<T> parts(
      Arbitrary<E> elements, boolean even, Function<List<List<E>>, T> assemble) {
    PartsDraft.Rules<E, T> rules = new PartsDraft.Rules<>(limits, even, assemble);
    return Arbitraries.fromGeneratorWithSize(size -> {
      RandomGenerator<E> generator = elements.generator(size, true);
      return random -> PartsDraft.random(rules, generator, random).shrinkable();
    });
  }

  private static DistributedArray arrayOf(
      ElementType type, List<? extends List<? extends Number>> parts) {
    return new DistributedArray(
        parts.stream()
            .map(part ->
                part.stream()
                    .flatMapToLong(number -> LongStream.of(Bits.element(type, number)))
                    .toArray())
            .map(bits -> Values.ofBits(type, bits))
            .toList());
  }

  private static <T> Arbitrary<T> drafted(Function<Random, Draft<T>> drafts) {
    return Arbitraries.fromGenerator(random -> drafts.apply(random).shrinkable());
  }
}
