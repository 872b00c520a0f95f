package dev.tutti;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The arrays that a {@link Kernel} works on. */
final class Tiles {
  /** One item each, for an {@link Op.Combiner}. */
  record Items(Span left, Span right, Span result) {}

  private final Span left;
  private final Span right;
  private @Nullable Items items;

  Tiles(ElementType type, int length) {
    left = Span.zeros(type, length);
    right = Span.zeros(type, length);
  }

  Span left() {
    return left;
  }

  Span right() {
    return right;
  }

  Object leftArray() {
    return requireNonNull(((HostMemory) left.memory()).array());
  }

  Object rightArray() {
    return requireNonNull(((HostMemory) right.memory()).array());
  }

  Items items(int width) {
    if (items == null || items.left().length() != width) {
      ElementType type = left.type();
      items = new Items(Span.zeros(type, width), Span.zeros(type, width), Span.zeros(type, width));
    }
    return items;
  }
}
