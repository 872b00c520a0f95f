package dev.tutti.testing.memory;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/** A span amid guard values, which knows what all its memory should hold, as {@link Bits}. */
public final class GuardedSpan {
  private static final int MARGIN = 3;
  private static final int PLAIN_GUARD = -7;

  private final Span backing;
  private final Span span;
  private final long[] expected;
  private final Placing placing;
  private final int parts;

  private GuardedSpan(IntFunction<Span> memory, LongSupplier guards, int length, Placing placing) {
    this.placing = placing;
    backing = memory.apply(2 * MARGIN + placing.extent());
    parts = Bits.parts(backing.type());
    expected = new long[(2 * MARGIN + placing.extent()) * parts];
    Arrays.setAll(expected, _ -> guards.getAsLong());
    Bits.span(backing.type(), expected).copyTo(backing);
    span = placing.view(backing.slice(MARGIN, placing.extent())).slice(0, length);
  }

  /** Part of an array that is full of -7. */
  public static GuardedSpan plain(ElementType type, int length) {
    return plain(total -> Span.zeros(type, total), type, length);
  }

  /** Likewise, in the memory that the function allocates for a number of elements. */
  public static GuardedSpan plain(IntFunction<Span> memory, ElementType type, int length) {
    long guard = Bits.ofNumber(type, PLAIN_GUARD);
    return new GuardedSpan(memory, () -> guard, length, Placing.contiguous(length));
  }

  /** A span of a random kind, perhaps strided or a box, in memory that is full of random values. */
  public static GuardedSpan random(
      Communicator comm, OpaqueSpace opaque, ElementType type, int length, RandomGenerator random) {
    SpanKind[] kinds = SpanKind.values();
    SpanKind kind = kinds[random.nextInt(kinds.length)];
    return random(total -> kind.allocate(comm, opaque, type, total), type, length, random);
  }

  /** Likewise, in the memory that the function allocates for a number of elements. */
  public static GuardedSpan random(
      IntFunction<Span> memory, ElementType type, int length, RandomGenerator random) {
    return new GuardedSpan(
        memory, () -> Bits.random(type, random), length, Placing.random(length, random));
  }

  /** What to give the library. */
  public Span span() {
    return span;
  }

  /** Writes values, and expects them to stay. */
  public void put(long offset, long[] values) {
    Bits.span(span.type(), values).copyTo(span.slice(offset, values.length / parts));
    expect(offset, values);
  }

  /** Expects the library to write these values. */
  public void expect(long offset, long[] values) {
    for (int i = 0; i < values.length; i++) {
      expected[(MARGIN + placing.position((int) offset + i / parts)) * parts + i % parts] =
          values[i];
    }
  }

  /** Describes the first element or guard that is not as expected. */
  public Optional<String> mismatch() {
    long[] actual = Bits.read(backing);
    int at = Arrays.mismatch(actual, expected);
    if (at < 0) {
      return Optional.empty();
    }
    ElementType type = span.type();
    return Optional.of(
        "%s of %s is %s, but should be %s"
            .formatted(
                place(at / parts - MARGIN),
                span,
                Bits.text(type, actual, at / parts),
                Bits.text(type, expected, at / parts)));
  }

  /** Throws an {@link AssertionError} if there is a {@link #mismatch}. */
  public void verify(String description) {
    Optional<String> mismatch = mismatch();
    if (mismatch.isPresent()) {
      throw new AssertionError(description + ": " + mismatch.get());
    }
  }

  private String place(int position) {
    if (position < 0) {
      return "a guard before the start";
    }
    int index = 0;
    while (index < span.length() && placing.position(index) < position) {
      index++;
    }
    if (index == span.length()) {
      return "a guard after the end";
    }
    return placing.position(index) == position ? "element " + index : "a guard between the blocks";
  }
}
