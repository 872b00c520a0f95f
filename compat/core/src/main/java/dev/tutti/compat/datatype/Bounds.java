package dev.tutti.compat.datatype;

import dev.tutti.ElementType;

/**
 * The lower and upper bound of a datatype, in bytes. A bound that the program has set, by a marker
 * or by resizing, wins over the data in every type that is made from this one.
 */
public record Bounds(
    long lower, long upper, boolean isLowerSet, boolean isUpperSet, int alignment) {
  static final Bounds NONE = new Bounds(0, 0, false, false, 1);

  static Bounds ofElement(ElementType element) {
    boolean isComplex =
        element == ElementType.COMPLEX_FLOAT || element == ElementType.COMPLEX_DOUBLE;
    return new Bounds(0, element.bytes(), false, false, element.bytes() / (isComplex ? 2 : 1));
  }

  /** The bounds of items whose origins lie from {@code lowest} to {@code highest}. */
  Bounds spread(long lowest, long highest) {
    return new Bounds(
        Math.addExact(lower, lowest),
        Math.addExact(upper, highest),
        isLowerSet,
        isUpperSet,
        alignment);
  }

  Bounds and(Bounds other) {
    return new Bounds(
        isLowerSet == other.isLowerSet
            ? Math.min(lower, other.lower)
            : (isLowerSet ? this : other).lower,
        isUpperSet == other.isUpperSet
            ? Math.max(upper, other.upper)
            : (isUpperSet ? this : other).upper,
        isLowerSet || other.isLowerSet,
        isUpperSet || other.isUpperSet,
        Math.max(alignment, other.alignment));
  }

  /** Rounds the extent up as a C compiler would that of a struct. */
  Bounds padded() {
    long padding = isUpperSet ? 0 : Math.floorMod(lower - upper, alignment);
    return new Bounds(lower, upper + padding, isLowerSet, isUpperSet, alignment);
  }
}
