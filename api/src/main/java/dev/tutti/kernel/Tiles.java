package dev.tutti.kernel;

import dev.tutti.ElementType;
import dev.tutti.Span;
import org.jspecify.annotations.Nullable;

/** Two small arrays that hold the operands of an op. The result replaces the left one. */
public final class Tiles {
  /** A whole array, and the span that views it. */
  public record Tile(Span span, Object array) {
    static Tile of(ElementType type, int length) {
      Span span = Span.zeros(type, length);
      return new Tile(span, span.segment().heapBase().orElseThrow());
    }
  }

  /** One item each, for an {@link dev.tutti.Op.Combiner}. */
  record Items(Tile left, Tile right, Tile result) {}

  public final Tile left;
  public final Tile right;
  private @Nullable Items items;

  public Tiles(ElementType type, int length) {
    left = Tile.of(type, length);
    right = Tile.of(type, length);
  }

  Items items(int width) {
    if (items == null || items.left.span.length() != width) {
      ElementType type = left.span.type();
      items = new Items(Tile.of(type, width), Tile.of(type, width), Tile.of(type, width));
    }
    return items;
  }
}
