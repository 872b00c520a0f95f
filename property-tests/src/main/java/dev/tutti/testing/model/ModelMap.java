package dev.tutti.testing.model;

import java.util.ArrayList;
import java.util.List;

/**
 * An index map as sequential loops. Data is listed by rank, in items of {@code width} elements.
 *
 * @param slots for each rank, the entries that its slots name
 */
public record ModelMap(List<List<Entry>> slots) {
  /** Item {@code index} of rank {@code owner}. */
  public record Entry(int owner, int index) {
    @Override
    public String toString() {
      return owner + ":" + index;
    }
  }

  /** Copies the lists. */
  public ModelMap {
    slots = slots.stream().map(List::copyOf).toList();
  }

  /** The bijection that sends each rank's entry i to that rank's i-th destination. */
  public static ModelMap toRanks(List<List<Integer>> destinations) {
    List<List<Entry>> slots = new ArrayList<>();
    destinations.forEach(_ -> slots.add(new ArrayList<>()));
    for (int owner = 0; owner < destinations.size(); owner++) {
      for (int index = 0; index < destinations.get(owner).size(); index++) {
        slots.get(destinations.get(owner).get(index)).add(new Entry(owner, index));
      }
    }
    return new ModelMap(slots);
  }

  /** Each rank's slots, filled with the entries that they name. */
  public List<Values> gather(List<Values> entries, int width) {
    List<Values> result = new ArrayList<>();
    for (List<Entry> named : slots) {
      Values filled = Values.zeros(entries.getFirst().type(), named.size() * width);
      for (int slot = 0; slot < named.size(); slot++) {
        Entry entry = named.get(slot);
        filled.put(slot * width, entries.get(entry.owner), entry.index * width, width);
      }
      result.add(filled);
    }
    return List.copyOf(result);
  }

  /**
   * The entries after {@code entry = entry op slot} for every slot, by rank and then by slot. With
   * entries that hold {@link ModelOp#identity}, this is {@code scatterReduce}. A built-in op
   * accumulates halves as floats, and rounds once.
   */
  public List<Values> accumulate(List<Values> values, List<Values> entries, int width, ModelOp op) {
    List<Values> result =
        entries.stream()
            .map(own -> own.slice(0, own.length()).as(op.workingType(own.type())))
            .toList();
    for (int rank = 0; rank < slots.size(); rank++) {
      for (int slot = 0; slot < slots.get(rank).size(); slot++) {
        Entry entry = slots.get(rank).get(slot);
        Values own = result.get(entry.owner);
        Values next =
            values.get(rank).slice(slot * width, width).as(op.workingType(values.get(rank).type()));
        own.put(
            entry.index * width, op.apply(own.slice(entry.index * width, width), next), 0, width);
      }
    }
    return Model.ranks(result)
        .mapToObj(rank -> result.get(rank).as(entries.get(rank).type()))
        .toList();
  }
}
