package dev.tutti.testing.generators;

import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/**
 * A generated value that knows its smaller forms. jqwik's {@code flatMap} would draw new data for
 * each smaller rank count, and so mostly lose the failure.
 */
interface Draft<T> {
  T value();

  int ranks();

  /** Strictly smaller forms, so that shrinking ends; the boldest first. */
  Stream<? extends Draft<T>> smaller();

  default Shrinkable<T> shrinkable() {
    return new Adapter<>(this);
  }

  @SafeVarargs
  static <D> Stream<D> inTurn(Stream<D>... streams) {
    Stream.Builder<Stream<D>> all = Stream.builder();
    for (Stream<D> stream : streams) {
      all.add(stream);
    }
    return all.build().flatMap(Function.identity());
  }

  /** jqwik accepts a candidate of equal distance, so the rank count is distance enough. */
  record Adapter<T>(Draft<T> draft) implements Shrinkable<T> {
    @Override
    public T value() {
      return draft.value();
    }

    @Override
    public Stream<Shrinkable<T>> shrink() {
      return draft.smaller().map(Draft::shrinkable);
    }

    @Override
    public ShrinkingDistance distance() {
      return ShrinkingDistance.of(draft.ranks());
    }
  }
}
