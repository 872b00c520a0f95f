package dev.tutti.compat.datatype;

import dev.tutti.ElementType;
import dev.tutti.compat.datatype.TypeMap.Part;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The constructors of datatypes. Every stride and displacement is a number of {@code unit} bytes.
 */
public final class TypeMaps {
  private TypeMaps() {}

  public static TypeMap basic(ElementType element) {
    return new TypeMap(element, null);
  }

  public static TypeMap object(ClassLoader loader) {
    return new TypeMap(ElementType.BYTE, loader);
  }

  /** A value and its location, laid out as in a C struct. */
  public static TypeMap pair(ElementType value, ElementType location) {
    int second = Math.max(value.bytes(), location.bytes());
    List<Part> parts = List.of(block(0, 1, basic(value)), block(second, 1, basic(location)));
    return new TypeMap(parts, boundsOf(parts), value);
  }

  /** A type without data that sets the lower bound of a struct, or else its upper bound. */
  public static TypeMap marker(boolean isLower) {
    return new TypeMap(List.of(), new Bounds(0, 0, isLower, !isLower, 1), null);
  }

  /** A type without data, whose bounds were given before the size of their unit was known. */
  public static TypeMap scaled(TypeMap markers, int unit) {
    Bounds old = markers.bounds;
    Bounds bounds =
        new Bounds(old.lower() * unit, old.upper() * unit, old.isLowerSet(), old.isUpperSet(), 1);
    return new TypeMap(List.of(), bounds, null);
  }

  public static TypeMap contiguous(int count, TypeMap old) {
    return of(List.of(block(0, count, old)));
  }

  public static TypeMap vector(int count, int blockLength, int stride, long unit, TypeMap old) {
    long bytes = Math.multiplyExact(stride, unit);
    return of(List.of(new Part(0, counted(count), bytes, counted(blockLength), old)));
  }

  /** An indexed type or a struct. */
  public static TypeMap blocks(
      int[] lengths, int[] displacements, long unit, IntFunction<TypeMap> types) {
    MpiError.atLeast(
        MpiError.atLeast(0, lengths, "lengths").length, displacements, "displacements");
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < lengths.length; i++) {
      parts.add(block(Math.multiplyExact(displacements[i], unit), lengths[i], types.apply(i)));
    }
    return of(parts);
  }

  public static TypeMap resized(TypeMap old, long lower, long extent) {
    Bounds bounds = new Bounds(lower, lower + extent, true, true, old.bounds.alignment());
    return new TypeMap(withData(List.of(block(0, 1, old))), bounds, old.pairValue);
  }

  private static Part block(long displacement, int length, TypeMap type) {
    return new Part(displacement, 1, 0, counted(length), type);
  }

  private static int counted(int count) {
    if (count < 0) {
      throw ErrorClass.COUNT.error("the count or block length %d is below 0", count);
    }
    return count;
  }

  private static TypeMap of(List<Part> all) {
    List<Part> parts = withData(all);
    ElementType pairValue = parts.isEmpty() ? null : parts.getFirst().type().pairValue;
    for (Part part : parts) {
      pairValue = part.type().pairValue == pairValue ? pairValue : null;
    }
    return new TypeMap(parts, boundsOf(all), pairValue);
  }

  private static List<Part> withData(List<Part> parts) {
    return parts.stream().filter(part -> part.items() > 0 && part.type().size > 0).toList();
  }

  private static Bounds boundsOf(List<Part> parts) {
    return parts.stream()
        .filter(part -> part.items() > 0 && !part.type().bounds.equals(Bounds.NONE))
        .map(part -> part.type().bounds.spread(part.lowest(), part.highest()))
        .reduce(Bounds::and)
        .orElse(Bounds.NONE)
        .padded();
  }
}
