package dev.tutti.codec;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes a set or a map in an order that is the same in every run. That of a hash table is not, and
 * it would reach both the receiver and the bytes that a replay compares.
 */
final class StableOrder {
  /** Writes what follows an item's key. */
  interface Rest<I> {
    void write(I item) throws IOException;
  }

  private StableOrder() {}

  /** Writes the count, and then each item's key and rest. */
  static <I, K> void write(
      Collection<I> items,
      boolean keepsOrder,
      Function<I, K> keyOf,
      Format<K> key,
      Rest<I> rest,
      MessageOutput out)
      throws IOException {
    List<I> ordered = new ArrayList<>(items);
    for (I item : ordered) {
      var _ = FormatException.present(keyOf.apply(item), "a set's element or a map's key");
    }
    out.writeInt(ordered.size());
    out.nesting.enter();
    Comparator<K> natural = key.naturalOrder();
    if (!keepsOrder && natural != null) {
      ordered.sort(Comparator.comparing(keyOf, natural));
    }
    if (keepsOrder || natural != null) {
      for (I item : ordered) {
        key.write(keyOf.apply(item), out);
        rest.write(item);
      }
    } else {
      writeByBytes(ordered, keyOf, key, rest, out);
    }
    out.nesting.leave();
  }

  private static <I, K> void writeByBytes(
      List<I> items, Function<I, K> keyOf, Format<K> key, Rest<I> rest, MessageOutput out)
      throws IOException {
    List<Map.Entry<byte[], I>> sorted = new ArrayList<>();
    for (I item : items) {
      sorted.add(Map.entry(out.sortKey(key, keyOf.apply(item)), item));
    }
    sorted.sort((left, right) -> Arrays.compareUnsigned(left.getKey(), right.getKey()));
    for (Map.Entry<byte[], I> next : sorted) {
      // Encoding keys again inside another key would double the work with each level of sets.
      if (out.isSortKey) {
        out.write(next.getKey());
      } else {
        key.write(keyOf.apply(next.getValue()), out);
      }
      rest.write(next.getValue());
    }
  }
}
