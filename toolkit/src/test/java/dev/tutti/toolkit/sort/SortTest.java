package dev.tutti.toolkit.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.partition.Partition;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.support.Runs;
import dev.tutti.toolkit.support.Samples;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest {
  private static final double[] ODD = {
    Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -1
  };

  record Person(int age, String name) {}

  /** Some ranks have nothing. */
  private static Partition spread(Random random, int length, int ranks) {
    long[] counts = new long[ranks];
    int holders = 1 + random.nextInt(ranks);
    random.ints(length, ranks - holders, ranks).forEach(rank -> counts[rank]++);
    return Partition.blocks(counts);
  }

  private static Span keys(Random random, ElementType type, int length) {
    Span keys = Samples.whole(random, type, new long[] {length});
    int different = List.of(1, 3, 50, length + 1).get(random.nextInt(4));
    for (int i = 0; i < length; i++) {
      if (i >= different) {
        keys.slice(random.nextInt(different), 1).copyTo(keys.slice(i, 1));
      } else if (type == ElementType.DOUBLE && random.nextInt(4) == 0) {
        keys.setDouble(i, ODD[random.nextInt(ODD.length)]);
      }
    }
    return keys;
  }

  /** In Java's own order, and equal if Java says so. */
  private static Comparable<?> boxed(Span keys, int i) {
    return switch (keys.type()) {
      case BYTE -> keys.getByte(i);
      case SHORT -> keys.getShort(i);
      case INT -> keys.getInt(i);
      case LONG -> keys.getLong(i);
      case CHAR -> keys.getChar(i);
      case BOOLEAN -> keys.getBoolean(i);
      case DOUBLE -> keys.getDouble(i);
      default -> keys.getFloat(i);
    };
  }

  @SuppressWarnings("unchecked")
  private static int[] stableOrder(Span keys) {
    return IntStream.range(0, (int) keys.length())
        .boxed()
        .sorted((a, b) -> ((Comparable<Object>) boxed(keys, a)).compareTo(boxed(keys, b)))
        .mapToInt(i -> i)
        .toArray();
  }

  @Property(tries = 100, seed = "2")
  void keysAndRowsAreInTheOrderOfASequentialStableSort(
      @ForAll @IntRange(min = 1, max = 7) int ranks,
      @ForAll ElementType type,
      @ForAll @IntRange(max = 400) int length,
      @ForAll long seed) {
    Random random = new Random(seed);
    Span keys = keys(random, Span.zeros(type, 0).parts().type(), length);
    Span rows = Span.of(IntStream.range(0, 2 * length).toArray());
    Partition input = spread(random, length, ranks);
    Partition output = Partition.balanced(length, ranks);
    int[] order = stableOrder(keys);
    byte[] before = Samples.bytesOf(keys);
    Simulator.of(ranks)
        .seed(seed)
        .run(comm -> {
          long start = input.start(comm.rank());
          long count = input.count(comm.rank());
          Span alone = Sort.keys(comm, keys.slice(start, count));
          SortedRows sorted =
              Sort.rows(comm, keys.slice(start, count), rows.slice(2 * start, 2 * count), 2);
          assertThat(List.of(alone.length(), sorted.keys().length(), sorted.rows().length() / 2))
              .containsOnly(output.count(comm.rank()));
          for (int i = 0; i < alone.length(); i++) {
            int origin = order[(int) output.globalIndex(comm.rank(), i)];
            assertThat(List.of(boxed(alone, i), boxed(sorted.keys(), i)))
                .containsOnly(boxed(keys, origin));
            assertThat(sorted.rows().slice(2L * i, 2).toIntArray())
                .containsExactly(2 * origin, 2 * origin + 1);
          }
        });
    assertThat(Samples.bytesOf(keys)).isEqualTo(before);
  }

  @Property(tries = 40, seed = "3")
  void valuesAreInTheOrderOfASequentialStableSort(
      @ForAll @IntRange(min = 1, max = 7) int ranks,
      @ForAll @IntRange(max = 200) int length,
      @ForAll long seed) {
    Random random = new Random(seed);
    int ages = 1 + random.nextInt(20);
    List<Person> all =
        IntStream.range(0, length)
            .mapToObj(i -> new Person(random.nextInt(ages), "p" + i))
            .toList();
    Partition input = spread(random, length, ranks);
    Comparator<Person> oldestFirst = Comparator.comparingInt(Person::age).reversed();
    Codec<Person> codec = Codec.of(Person.class);
    List<List<Person>> parts =
        Simulator.of(ranks)
            .seed(seed)
            .runWithResults(comm -> {
              int start = (int) input.start(comm.rank());
              return Sort.values(
                  comm,
                  all.subList(start, start + (int) input.count(comm.rank())),
                  codec,
                  oldestFirst);
            });
    assertThat(parts.stream().flatMap(List::stream))
        .containsExactlyElementsOf(all.stream().sorted(oldestFirst).toList());
    assertThat(parts)
        .allMatch(part -> part.size() - length / ranks <= 1 && part.size() >= length / ranks);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 40, 63})
  void manyKeysOfVeryDifferentSizesTakeSeveralPasses(int mostShift) {
    Random random = new Random(mostShift);
    long[] keys = random.longs(100_000).map(key -> key >> random.nextInt(mostShift + 1)).toArray();
    int[] expected = stableOrder(Span.of(keys));
    int[] origins = IntStream.range(0, keys.length).toArray();
    RadixSort.sort(keys, new long[keys.length], origins);
    assertThat(keys).isSorted();
    assertThat(origins).isEqualTo(expected);
  }

  @Test
  void noScheduleChangesTheResult() {
    Runs.assertCleanSearch(
        3,
        comm -> {
          Span keys = Span.of(new int[] {3, comm.rank(), 1, 1});
          List<String> words = List.of("b", "a" + comm.rank());
          return List.of(
              Sort.rows(comm, keys, keys, 1).rows(),
              Sort.values(comm, words, Codec.STRING, Comparator.naturalOrder()));
        });
  }

  @Test
  void badArgumentsAreNamed() {
    assertThat(
            Runs.sameError(
                2,
                TuttiException.class,
                comm ->
                    Sort.keys(comm, comm.isRoot() ? Span.of(new int[1]) : Span.of(new long[1]))))
        .isEqualTo("Sort.keys on rank 1: the type of the keys is long here, but int on rank 0");
    assertThat(
            Runs.sameError(
                1, TuttiException.class, comm -> Sort.keys(comm, Span.ofComplex(new float[2]))))
        .endsWith("complex numbers have no order");
    assertThat(
            Runs.sameError(
                1,
                TuttiException.class,
                comm -> Sort.rows(comm, Span.of(new int[2]), Span.of(new int[5]), 2)))
        .startsWith("Sort.rows on rank 0: int[5] is not 2 rows of the width 2");
  }
}
