package dev.tutti.testing.generators;

import dev.tutti.testing.model.ModelMap;
import dev.tutti.testing.model.ModelMap.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates and shrinks an {@link IndexPattern}. */
record PatternDraft(Limits limits, List<Integer> entryCounts, List<List<Entry>> slots)
    implements Draft<IndexPattern> {

  static PatternDraft random(Limits limits, Random random) {
    int ranks = limits.ranks(random);
    List<Integer> entryCounts = limits.itemCounts(ranks, random);
    List<Entry> entries = entries(entryCounts).toList();
    // Independent choices alone would hardly ever name each entry exactly once.
    boolean once = random.nextInt(3) == 0;
    List<Integer> slotCounts =
        new ArrayList<>(once ? entryCounts : limits.itemCounts(ranks, random));
    Collections.shuffle(slotCounts, random);
    List<Entry> unnamed = new ArrayList<>(entries);
    Collections.shuffle(unnamed, random);
    List<List<Entry>> slots = new ArrayList<>();
    for (int count : slotCounts) {
      slots.add(
          IntStream.range(0, entries.isEmpty() ? 0 : count)
              .mapToObj(
                  _ -> once ? unnamed.removeLast() : entries.get(random.nextInt(entries.size())))
              .toList());
    }
    return new PatternDraft(limits, entryCounts, slots);
  }

  @Override
  public IndexPattern value() {
    return new IndexPattern(entryCounts, new ModelMap(slots));
  }

  @Override
  public int ranks() {
    return entryCounts.size();
  }

  @Override
  public Stream<PatternDraft> smaller() {
    return Draft.inTurn(
        limits.fewerRanks(this, ranks(), PatternDraft::withoutRank),
        Lists.varyOne(slots, Lists::shorter)
            .map(less -> new PatternDraft(limits, entryCounts, less)),
        entries(entryCounts).map(this::withoutEntry),
        limits.spareRanks(ranks()).boxed().flatMap(this::mergers));
  }

  private PatternDraft withoutRank(int rank) {
    return renamed(
        Lists.without(entryCounts, rank),
        Lists.without(slots, rank),
        entry -> entry.owner() == rank ? Stream.empty() : Stream.of(renumbered(entry, rank)));
  }

  private PatternDraft withoutEntry(Entry gone) {
    int owner = gone.owner();
    return renamed(
        Lists.with(entryCounts, owner, entryCounts.get(owner) - 1),
        slots,
        entry -> {
          if (entry.owner() != owner || entry.index() < gone.index()) {
            return Stream.of(entry);
          }
          return entry.equals(gone)
              ? Stream.empty()
              : Stream.of(new Entry(owner, entry.index() - 1));
        });
  }

  /** Each way to hand a rank's entries and slots to a lower one that has room for them. */
  private Stream<PatternDraft> mergers(int rank) {
    return IntStream.range(0, rank)
        .filter(heir -> entryCounts.get(heir) + entryCounts.get(rank) <= limits.maxItems())
        .filter(heir -> slots.get(heir).size() + slots.get(rank).size() <= limits.maxItems())
        .mapToObj(heir -> merged(rank, heir));
  }

  private PatternDraft merged(int rank, int heir) {
    int offset = entryCounts.get(heir);
    List<Entry> both = Stream.concat(slots.get(heir).stream(), slots.get(rank).stream()).toList();
    return renamed(
        Lists.with(Lists.without(entryCounts, rank), heir, offset + entryCounts.get(rank)),
        Lists.with(Lists.without(slots, rank), heir, both),
        entry ->
            Stream.of(
                entry.owner() == rank
                    ? new Entry(heir, offset + entry.index())
                    : renumbered(entry, rank)));
  }

  private PatternDraft renamed(
      List<Integer> counts, List<List<Entry>> kept, Function<Entry, Stream<Entry>> newName) {
    return new PatternDraft(
        limits, counts, kept.stream().map(own -> own.stream().flatMap(newName).toList()).toList());
  }

  private static Entry renumbered(Entry entry, int goneRank) {
    return entry.owner() > goneRank ? new Entry(entry.owner() - 1, entry.index()) : entry;
  }

  private static Stream<Entry> entries(List<Integer> counts) {
    return Lists.indices(counts)
        .flatMap(owner -> IntStream.range(0, counts.get(owner)).mapToObj(i -> new Entry(owner, i)));
  }
}
