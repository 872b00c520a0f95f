package dev.tutti.testing.generators;

import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;

/** Shrinks data and schedule together. */
record TrialDraft<T extends Distributed>(Shrinkable<T> data, long seed) implements Draft<Trial<T>> {
  private static final int SMALL_SEEDS = 32;

  static <T extends Distributed> TrialDraft<T> random(Shrinkable<T> data, Random random) {
    return new TrialDraft<>(data, random.nextInt(8) == 0 ? 0 : random.nextInt(Integer.MAX_VALUE));
  }

  @Override
  public Trial<T> value() {
    return new Trial<>(data.value(), seed);
  }

  @Override
  public int ranks() {
    return data.value().ranks();
  }

  @Override
  public Stream<TrialDraft<T>> smaller() {
    // With other ranks or data a seed means another schedule, so a race needs to be found again.
    return Draft.inTurn(
        smallSeeds().filter(other -> other < seed).map(other -> new TrialDraft<>(data, other)),
        smallerData().map(less -> new TrialDraft<>(less, seed)),
        smallerData()
            .filter(less -> seed != 0 || less.value().ranks() < ranks())
            .flatMap(less -> smallSeeds().map(other -> new TrialDraft<>(less, other))));
  }

  private Stream<Shrinkable<T>> smallerData() {
    return data.shrink().filter(less -> less.distance().compareTo(data.distance()) <= 0);
  }

  private static Stream<Long> smallSeeds() {
    return LongStream.range(0, SMALL_SEEDS).boxed();
  }
}
