package dev.tutti.sharedmemory.heap;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One allocation's region, mapped into this process. */
final class Mapping {
  final long number;
  final MemorySegment bytes;

  private final Arena arena;
  private final @Nullable Span[] views = new Span[ElementType.values().length];

  Mapping(long number, MemorySegment bytes, Arena arena) {
    this.number = number;
    this.bytes = bytes;
    this.arena = arena;
  }

  @SuppressWarnings("EnumOrdinal")
  Span as(ElementType type) {
    Span view = views[type.ordinal()];
    if (view == null) {
      view = Span.of(bytes.asSlice(0, bytes.byteSize() / type.bytes() * type.bytes()), type);
      views[type.ordinal()] = view;
    }
    return view;
  }

  void unmap() {
    arena.close();
  }
}
