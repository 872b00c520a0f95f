package dev.tutti.testing.generators;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;

/** Generates and shrinks a value that is made of a list of elements for each rank. */
record PartsDraft<E, T>(Rules<E, T> rules, List<List<Shrinkable<E>>> parts) implements Draft<T> {

  record Rules<E, T>(Limits limits, boolean even, Function<List<List<E>>, T> assemble) {}

  static <E, T> PartsDraft<E, T> random(
      Rules<E, T> rules, RandomGenerator<E> elements, Random random) {
    int ranks = rules.limits.ranks(random);
    List<Integer> lengths =
        rules.even
            ? Collections.nCopies(ranks, rules.limits.items(random))
            : rules.limits.itemCounts(ranks, random);
    return new PartsDraft<>(
        rules, lengths.stream().map(n -> elements.stream(random).limit(n).toList()).toList());
  }

  @Override
  public T value() {
    return rules.assemble.apply(
        parts.stream().map(part -> part.stream().map(Shrinkable::value).toList()).toList());
  }

  @Override
  public int ranks() {
    return parts.size();
  }

  @Override
  public Stream<PartsDraft<E, T>> smaller() {
    return Draft.inTurn(
            rules.limits.fewerRanks(parts, ranks(), Lists::without),
            rules.even ? allShorter() : Lists.varyOne(parts, Lists::shorter),
            rules.even ? Stream.empty() : merged(),
            Lists.varyOne(parts, part -> Lists.varyOne(part, PartsDraft::simpler)))
        .map(less -> new PartsDraft<>(rules, less));
  }

  private Stream<List<List<Shrinkable<E>>>> allShorter() {
    return Lists.shorter(Lists.indices(parts.getFirst()).toList())
        .map(kept -> parts.stream().map(part -> kept.stream().map(part::get).toList()).toList());
  }

  /** The same elements on one rank fewer. */
  private Stream<List<List<Shrinkable<E>>>> merged() {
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

  private static <E> Stream<Shrinkable<E>> simpler(Shrinkable<E> element) {
    return element.shrink().filter(less -> less.distance().compareTo(element.distance()) < 0);
  }
}
