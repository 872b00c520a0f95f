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
  private final int block;
  private final int stride;

  private GuardedSpan(
      IntFunction<Span> memory, LongSupplier guards, int length, int block, int gap) {
    this.block = block;
    stride = block + gap;
    int blocks = Math.ceilDiv(length, block);
    expected = new long[2 * MARGIN + blocks * stride];
    Arrays.setAll(expected, _ -> guards.getAsLong());
    backing = memory.apply(expected.length);
    Bits.span(backing.type(), expected).copyTo(backing);
    span =
        backing
            .slice(MARGIN, (long) blocks * stride)
            .strided(blocks, block, stride)
            .slice(0, length);
  }

  /** Part of an array that is full of -7. */
  public static GuardedSpan plain(ElementType type, int length) {
    return plain(total -> Span.zeros(type, total), type, length);
  }

  /** Likewise, in the memory that the function allocates for a number of elements. */
  public static GuardedSpan plain(IntFunction<Span> memory, ElementType type, int length) {
    long guard = Bits.ofNumber(type, PLAIN_GUARD);
    return new GuardedSpan(memory, () -> guard, length, 1, 0);
  }

  /** A span of a random kind, perhaps strided, in memory that is full of random values. */
  public static GuardedSpan random(
      Communicator comm, OpaqueSpace opaque, ElementType type, int length, RandomGenerator random) {
    SpanKind[] kinds = SpanKind.values();
    SpanKind kind = kinds[random.nextInt(kinds.length)];
    return random(total -> kind.allocate(comm, opaque, type, total), type, length, random);
  }

  /** Likewise, in the memory that the function allocates for a number of elements. */
  public static GuardedSpan random(
      IntFunction<Span> memory, ElementType type, int length, RandomGenerator random) {
    int block = random.nextInt(1, 5);
    int gap = random.nextInt(4) == 0 ? random.nextInt(1, 3) : 0;
    return new GuardedSpan(memory, () -> Bits.random(type, random), length, block, gap);
  }

  /** What to give the library. */
  public Span span() {
    return span;
  }

  /** Writes values, and expects them to stay. */
  public void put(long offset, long[] values) {
    Bits.span(span.type(), values).copyTo(span.slice(offset, values.length));
    expect(offset, values);
  }

  /** Expects the library to write these values. */
  public void expect(long offset, long[] values) {
    for (int i = 0; i < values.length; i++) {
      int index = (int) offset + i;
      expected[MARGIN + index / block * stride + index % block] = values[i];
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
                place(at - MARGIN),
                span,
                Bits.text(type, actual[at]),
                Bits.text(type, expected[at])));
  }

  /** Throws an {@link AssertionError} if there is a {@link #mismatch}. */
  public void verify(String description) {
    Optional<String> mismatch = mismatch();
    if (mismatch.isPresent()) {
      throw new AssertionError(description + ": " + mismatch.get());
    }
  }

  private String place(int position) {
    int index = position / stride * block + position % stride;
    if (position < 0) {
      return "a guard before the start";
    }
    if (position % stride >= block) {
      return "a guard between the blocks";
    }
    return index < span.length() ? "element " + index : "a guard after the end";
  }
}
