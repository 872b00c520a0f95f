package dev.tutti.testing.generators;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small edits of immutable lists and counts. */
final class Lists {
  private Lists() {}

  static <E> List<E> without(List<E> list, int index) {
    List<E> copy = new ArrayList<>(list);
    copy.remove(index);
    return copy;
  }

  static <E> List<E> with(List<E> list, int index, E element) {
    List<E> copy = new ArrayList<>(list);
    copy.set(index, element);
    return copy;
  }

  /** The list with one element replaced by one of its variants, in every way. */
  static <E> Stream<List<E>> varyOne(List<E> list, Function<E, Stream<E>> variants) {
    return indices(list).flatMap(i -> variants.apply(list.get(i)).map(e -> with(list, i, e)));
  }

  /** Without all elements, half of them, or one. Lists of one length are cut at the same places. */
  static <E> Stream<List<E>> shorter(List<E> list) {
    int size = list.size();
    Stream<List<E>> bold =
        size < 2
            ? Stream.empty()
            : Stream.of(List.of(), list.subList(0, size / 2), list.subList(size / 2, size));
    return Stream.concat(bold, indices(list).map(i -> without(list, i)));
  }

  /** 0, then ever closer to the count. */
  static Stream<Integer> below(int count) {
    return IntStream.iterate(count, gap -> gap > 0, gap -> gap / 2).mapToObj(gap -> count - gap);
  }

  static Stream<Integer> indices(List<?> list) {
    return IntStream.range(0, list.size()).boxed();
  }
}
