package dev.tutti.testing.generators;

import dev.tutti.ElementType;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.model.Values;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;

/** Generates and shrinks a {@link DistributedArray}. */
record ArrayDraft(Rules rules, List<List<Shrinkable<Number>>> parts)
    implements Draft<DistributedArray> {

  record Rules(Limits limits, ElementType type, boolean even) {}

  static ArrayDraft random(Rules rules, RandomGenerator<? extends Number> numbers, Random random) {
    int ranks = rules.limits.ranks(random);
    List<Integer> lengths =
        rules.even
            ? Collections.nCopies(ranks, rules.limits.items(random))
            : rules.limits.itemCounts(ranks, random);
    RandomGenerator<Number> elements = numbers.map(Number.class::cast);
    return new ArrayDraft(
        rules, lengths.stream().map(n -> elements.stream(random).limit(n).toList()).toList());
  }

  @Override
  public DistributedArray value() {
    return new DistributedArray(parts.stream().map(this::values).toList());
  }

  @Override
  public int ranks() {
    return parts.size();
  }

  @Override
  public Stream<ArrayDraft> smaller() {
    return Draft.inTurn(
            rules.limits.fewerRanks(parts, ranks(), Lists::without),
            rules.even ? allShorter() : Lists.varyOne(parts, Lists::shorter),
            rules.even ? Stream.empty() : merged(),
            Lists.varyOne(parts, part -> Lists.varyOne(part, ArrayDraft::simpler)))
        .map(less -> new ArrayDraft(rules, less));
  }

  private Stream<List<List<Shrinkable<Number>>>> allShorter() {
    return Lists.shorter(Lists.indices(parts.getFirst()).toList())
        .map(kept -> parts.stream().map(part -> kept.stream().map(part::get).toList()).toList());
  }

  /** The same elements on one rank fewer. */
  private Stream<List<List<Shrinkable<Number>>>> merged() {
    return rules
        .limits
        .spareRanks(ranks())
        .filter(
            r -> r > 0 && parts.get(r - 1).size() + parts.get(r).size() <= rules.limits.maxItems())
        .mapToObj(rank ->
            Lists.with(
                Lists.without(parts, rank),
                rank - 1,
                Stream.concat(parts.get(rank - 1).stream(), parts.get(rank).stream()).toList()));
  }

  private static Stream<Shrinkable<Number>> simpler(Shrinkable<Number> element) {
    return element.shrink().filter(less -> less.distance().compareTo(element.distance()) < 0);
  }

  private Values values(List<Shrinkable<Number>> part) {
    return Values.ofBits(
        rules.type, part.stream().mapToLong(n -> Bits.ofNumber(rules.type, n.value())).toArray());
  }
}
