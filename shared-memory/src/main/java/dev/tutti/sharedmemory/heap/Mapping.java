package dev.tutti.sharedmemory.heap;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.sharedmemory.channel.SharedFiles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One allocation's file, mapped into this process. */
final class Mapping {
  final long number;
  final Path file;
  final MemorySegment bytes;

  private final Arena arena = Arena.ofShared();
  private final @Nullable Span[] views = new Span[ElementType.values().length];

  Mapping(long number, Path file) throws IOException {
    this.number = number;
    this.file = file;
    bytes = SharedFiles.map(file, arena);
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
