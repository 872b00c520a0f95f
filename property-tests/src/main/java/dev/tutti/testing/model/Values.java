package dev.tutti.testing.model;

import static java.util.stream.Collectors.joining;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.testing.memory.Bits;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable elements of one type. Two are equal if they have the same bits, so 0.0 is not -0.0,
 * except that any NaN counts as one value.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class Values {
  private static final int MOST_PRINTED = 32;

  final long[] bits;
  private final ElementType type;

  Values(ElementType type, long[] bits) {
    this.type = type;
    this.bits = bits;
  }

  /** What a span in any memory space holds now. */
  public static Values of(Span span) {
    return new Values(span.type(), Bits.read(span));
  }

  /** These ints. */
  public static Values of(int... elements) {
    return of(Span.of(elements));
  }

  /** These longs. */
  public static Values of(long... elements) {
    return of(Span.of(elements));
  }

  /** These floats. */
  public static Values of(float... elements) {
    return of(Span.of(elements));
  }

  /** These doubles. */
  public static Values of(double... elements) {
    return of(Span.of(elements));
  }

  /** The reverse of {@link #bits}. */
  public static Values ofBits(ElementType type, long... bits) {
    if (bits.length % Bits.parts(type) != 0) {
      throw new IllegalArgumentException(
          "ofBits: %d longs are not two for each %s".formatted(bits.length, type));
    }
    long[] normal = new long[bits.length];
    Arrays.setAll(normal, i -> Bits.normal(type, bits[i]));
    return new Values(type, normal);
  }

  /** One or more parts of one type, side by side. */
  public static Values concat(List<Values> parts) {
    if (parts.stream().map(Values::type).distinct().count() != 1) {
      throw new IllegalArgumentException("concat: " + parts + " must have exactly one type");
    }
    return new Values(
        parts.getFirst().type,
        parts.stream().flatMapToLong(part -> Arrays.stream(part.bits)).toArray());
  }

  /** What the elements are. */
  public ElementType type() {
    return type;
  }

  /** The number of elements. */
  public int length() {
    return bits.length / Bits.parts(type);
  }

  /** Integers by value, floats by their bits, and complex numbers as two floats each. */
  public long[] bits() {
    return bits.clone();
  }

  /** So many elements from an index. */
  public Values slice(int offset, int length) {
    Objects.checkFromIndexSize(offset, length, length());
    int parts = Bits.parts(type);
    return new Values(type, Arrays.copyOfRange(bits, offset * parts, (offset + length) * parts));
  }

  /** Overwrites elements of values that nobody has seen yet. */
  void put(int offset, Values from, int fromOffset, int length) {
    int parts = Bits.parts(type);
    System.arraycopy(from.bits, fromOffset * parts, bits, offset * parts, length * parts);
  }

  static Values zeros(ElementType type, int length) {
    return new Values(type, new long[length * Bits.parts(type)]);
  }

  /** The same numbers in another floating-point type, or else these. */
  Values as(ElementType other) {
    return other == type ? this : new Values(other, Bits.convert(type, bits, other));
  }

  /** A new array of the elements. */
  public Span toSpan() {
    return Bits.span(type, bits);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Values values
        && type == values.type
        && Arrays.equals(bits, values.bits);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + Arrays.hashCode(bits);
  }

  /** Such as {@code int[1, 2, 3]}. Long ones are cut short. */
  @Override
  public String toString() {
    String rest = length() > MOST_PRINTED ? ", ... " + length() + " in all" : "";
    return IntStream.range(0, length())
        .limit(MOST_PRINTED)
        .mapToObj(index -> Bits.text(type, bits, index))
        .collect(joining(", ", type + "[", rest + "]"));
  }
}
