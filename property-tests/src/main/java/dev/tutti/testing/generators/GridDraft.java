package dev.tutti.testing.generators;

import static java.util.stream.Collectors.toSet;

import dev.tutti.testing.model.ModelGrid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates and shrinks a {@link GridShape}. */
record GridDraft(Limits limits, List<Axis> axes) implements Draft<GridShape> {
  private static final int MAX_AXES = 3;

  record Axis(int extent, boolean periodic) {
    Stream<Axis> simpler() {
      return Stream.concat(
          IntStream.range(1, extent).mapToObj(less -> new Axis(less, periodic)),
          periodic ? Stream.of(new Axis(extent, false)) : Stream.empty());
    }
  }

  static GridDraft random(Limits limits, Random random) {
    List<Axis> axes = new ArrayList<>();
    int unplaced = limits.ranks(random);
    for (int left = random.nextInt(MAX_AXES); left > 0; left--) {
      int extent = divisor(unplaced, random);
      axes.add(new Axis(extent, random.nextBoolean()));
      unplaced /= extent;
    }
    axes.add(new Axis(unplaced, random.nextBoolean()));
    Collections.shuffle(axes, random);
    return new GridDraft(limits, axes);
  }

  @Override
  public GridShape value() {
    return new GridShape(
        new ModelGrid(
            axes.stream().map(Axis::extent).toList(),
            Lists.indices(axes).filter(axis -> axes.get(axis).periodic).collect(toSet())));
  }

  @Override
  public int ranks() {
    return value().ranks();
  }

  @Override
  public Stream<GridDraft> smaller() {
    return Draft.inTurn(Lists.shorter(axes), Lists.varyOne(axes, Axis::simpler), lines())
        .map(less -> new GridDraft(limits, less))
        .filter(less -> !less.axes.isEmpty() && less.ranks() >= limits.minRanks());
  }

  /** Fewer ranks on one axis, for counts that no smaller box has, such as 3 from 2x2. */
  private Stream<List<Axis>> lines() {
    boolean periodic = axes.stream().anyMatch(Axis::periodic);
    return IntStream.range(1, ranks()).mapToObj(extent -> List.of(new Axis(extent, periodic)));
  }

  private static int divisor(int number, Random random) {
    int[] divisors = IntStream.rangeClosed(1, number).filter(each -> number % each == 0).toArray();
    return divisors[random.nextInt(divisors.length)];
  }
}
