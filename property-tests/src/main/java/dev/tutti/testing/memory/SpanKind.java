package dev.tutti.testing.memory;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The places where a test's data can live. */
public enum SpanKind {
  ARRAY,
  UNALIGNED_SEGMENT,
  HEAP_BUFFER,
  DIRECT_BUFFER,
  ALLOCATED,
  OPAQUE;

  /** New zeroed elements of this kind. */
  public Span allocate(Communicator comm, OpaqueSpace opaque, ElementType type, int length) {
    int bytes = length * type.bytes();
    return switch (this) {
      case ARRAY -> array(type, length);
      case UNALIGNED_SEGMENT -> Span.of(Arena.ofAuto().allocate(bytes + 1, 8).asSlice(1), type);
      case HEAP_BUFFER -> view(ByteBuffer.allocate(bytes + 3), type);
      case DIRECT_BUFFER -> view(ByteBuffer.allocateDirect(bytes + 3), type);
      case ALLOCATED -> comm.allocate(type, length);
      case OPAQUE -> opaque.allocate(type, length);
    };
  }

  private static Span array(ElementType type, int length) {
    return switch (type) {
      case BOOLEAN -> Span.of(new boolean[length]);
      case CHAR -> Span.of(new char[length]);
      default -> Span.zeros(type, length);
    };
  }

  private static Span view(ByteBuffer buffer, ElementType type) {
    return Span.of(
        buffer.order(ByteOrder.nativeOrder()).position(2).limit(buffer.capacity() - 1), type);
  }
}
