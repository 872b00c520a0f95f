package dev.tutti.compat.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.datatype.TypeMaps;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Derived datatypes agree with the standard's definition, which lists every element's place. */
class DataTest {
  private static final int ORIGIN = 5_000;

  /** A type of ints, and beside it the places and the bounds in elements. */
  record Type(TypeMap map, List<Integer> places, int lower, int upper) {
    int extent() {
      return upper - lower;
    }

    /** Items at these origins. */
    Type at(TypeMap made, IntStream origins) {
      List<Integer> starts = origins.boxed().toList();
      return new Type(
          made,
          starts.stream().flatMap(start -> places.stream().map(place -> start + place)).toList(),
          Collections.min(starts) + lower,
          Collections.max(starts) + upper);
    }

    Type vector(int count, int length, int stride) {
      return at(
          TypeMaps.vector(count, length, stride, map.extent(), map),
          IntStream.range(0, count * length)
              .map(i -> (i / length * stride + i % length) * extent()));
    }

    Type twoBlocks(int first, int length, int second) {
      return at(
          TypeMaps.blocks(
              new int[] {length, 1}, new int[] {first, second}, Integer.BYTES, _ -> map),
          IntStream.concat(
              IntStream.range(0, length).map(i -> first + i * extent()), IntStream.of(second)));
    }

    Type resized(int low, int extent) {
      return new Type(TypeMaps.resized(map, 4L * low, 4L * extent), places, low, low + extent);
    }

    List<Integer> placesOf(int count) {
      return count == 0 ? List.of() : vector(1, count, 0).places;
    }
  }

  @Provide
  Arbitrary<Type> types() {
    Type basic = new Type(TypeMaps.basic(ElementType.INT), List.of(0), 0, 1);
    Arbitrary<Integer> few = Arbitraries.integers().between(1, 3);
    Arbitrary<Integer> signed = Arbitraries.integers().between(-2, 4);
    return Arbitraries.recursive(
        () -> Arbitraries.just(basic),
        old ->
            Arbitraries.oneOf(
                Combinators.combine(old, few, few, signed).as(Type::vector),
                Combinators.combine(old, signed, few, signed).as(Type::twoBlocks),
                Combinators.combine(old, signed, few).as(Type::resized)),
        0,
        3);
  }

  @Property(seed = "1", tries = 2000)
  void aMessageHasTheElementsAtThosePlaces(
      @ForAll("types") Type type, @ForAll @IntRange(max = 3) int count) {
    int[] array = IntStream.range(-ORIGIN, ORIGIN).toArray();
    Data data = new Data(new UserBuffer(array, 4L * ORIGIN), count, type.map);
    assertThat(type.map.bounds.lower()).isEqualTo(4L * type.lower);
    assertThat(type.map.extent()).isEqualTo(4L * type.extent());
    assertThat(IntStream.of(data.toSend().toIntArray())).isEqualTo(type.placesOf(count));
    assertThat(IntStream.of(data.packed().toIntArray())).isEqualTo(type.placesOf(count));
  }

  @Property(seed = "2", tries = 2000)
  void aShortMessageFillsOnlyTheFirstPlaces(
      @ForAll("types") Type type,
      @ForAll @IntRange(min = 1, max = 3) int count,
      @ForAll @IntRange(max = 30) int most) {
    List<Integer> places = type.placesOf(count);
    int length = Math.min(most, places.size());
    int[] expected = new int[2 * ORIGIN];
    for (int i = 0; i < length; i++) expected[ORIGIN + places.get(i)] = i + 1;
    int[] array = new int[2 * ORIGIN];
    Target target = new Data(new UserBuffer(array, 4L * ORIGIN), count, type.map).toReceive();
    Span.of(IntStream.rangeClosed(1, length).toArray()).copyTo(target.span());
    target.deliver(4L * length);
    assertThat(Arrays.mismatch(array, expected)).isEqualTo(-1);
    assertThat(type.map.elementsIn(4L * length)).isEqualTo(length);
    assertThat(type.map.bytesOf(length)).isEqualTo(4L * length);
    assertThat(type.map.elementsIn(4L * length + 1)).isEqualTo(-1);
  }

  @Property(seed = "3", tries = 500)
  void aBufferMustHoldEveryPlaceAndNoMore(
      @ForAll("types") Type type, @ForAll @IntRange(min = 1, max = 3) int count) {
    int first = Collections.min(type.placesOf(count));
    int length = Collections.max(type.placesOf(count)) - first + 1;
    UserBuffer exact = new UserBuffer(new int[length], -4L * first);
    assertThat(new Data(exact, count, type.map).toSend().length())
        .isEqualTo(type.placesOf(count).size());
    for (int shift : new int[] {-4, 4}) {
      assertThatThrownBy(() -> new Data(exact.plus(shift), count, type.map))
          .hasMessageContaining("int[" + length + "]");
    }
  }

  @Property(seed = "4")
  void theLengthOfAMessageOfObjectsTellsTheirNumber(
      @ForAll @IntRange(min = 1) int count, @ForAll @IntRange int bytes) {
    long length = ObjectMessages.paddedLength(bytes, count);
    assertThat(ObjectMessages.countIn(length)).isEqualTo(count);
    assertThat(length).isOdd().isBetween((long) bytes, bytes + 64L * count);
  }
}
