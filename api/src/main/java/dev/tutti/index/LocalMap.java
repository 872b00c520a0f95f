package dev.tutti.index;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part of a map.
 *
 * @param entries for each requesting rank, the entries that its slots name, in slot order
 * @param slots for each owner, the slots that name its entries
 * @param distinctEntries like {@code entries}, but with each entry once per other rank
 * @param repeats present if slots here name an entry of another rank more than once
 */
record LocalMap(
    long entryCount,
    long slotCount,
    Side entries,
    Side slots,
    Side distinctEntries,
    @Nullable Repeats repeats) {

  /**
   * A buffer between the wire and the slots, with one item for each entry of another rank.
   *
   * @param blocks pairs with the owners' {@code distinctEntries}
   * @param places for each slot, its item in the buffer
   */
  record Repeats(Side blocks, long count, Selection places) {}

  /** For a map in which no entry is named twice. */
  static LocalMap withoutRepeats(long entryCount, Side entries, Side slots) {
    return new LocalMap(entryCount, slots.count(), entries, slots, entries, null);
  }

  /**
   * For any map.
   *
   * @param named for each slot, the owner's local index
   */
  static LocalMap of(int rank, int ranks, long entryCount, Side entries, Side slots, long[] named) {
    Side distinctEntries =
        entries.map((peer, all) -> {
          if (peer == rank || all.isRun()) {
            return all;
          }
          long[] distinct = Indices.distinct(all.items());
          return distinct.length == all.count() ? all : Selection.of(distinct);
        });
    Repeats repeats = findRepeats(rank, ranks, slots, named);
    return new LocalMap(entryCount, named.length, entries, slots, distinctEntries, repeats);
  }

  /** Orders each owner's block as the owner orders its {@code distinctEntries}. */
  private static @Nullable Repeats findRepeats(int rank, int ranks, Side slots, long[] named) {
    long[] counts = new long[ranks];
    long[] places = new long[named.length];
    long total = 0;
    for (int i = 0; i < slots.size(); i++) {
      int owner = slots.link(i).peer();
      long[] group = slots.link(i).selection().items();
      long[] all = Indices.select(named, group);
      long[] distinct = owner == rank ? all : Indices.distinct(all);
      for (int k = 0; k < group.length; k++) {
        int place = distinct.length == all.length ? k : Arrays.binarySearch(distinct, all[k]);
        places[(int) group[k]] = total + place;
      }
      counts[owner] = distinct.length;
      total += distinct.length;
    }
    return total == named.length
        ? null
        : new Repeats(Side.blocks(counts), total, Selection.of(places));
  }
}
