package dev.tutti.diagnostics.journal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of elements. It converts spans of any memory space, a piece at a time. */
final class Elements {
  private static final int PIECE_BYTES = 1 << 16;
  // A type's code is its place here, counted from 1. ElementType only grows at its end.
  private static final List<ElementType> TYPES = List.of(ElementType.values());

  /** The current piece, little-endian. */
  final byte[] bytes = new byte[PIECE_BYTES];

  private final MemorySegment stored = MemorySegment.ofArray(bytes);
  private final MemorySegment staging = Arena.ofAuto().allocate(PIECE_BYTES, Long.BYTES);

  static int code(@Nullable ElementType type) {
    return type == null ? 0 : TYPES.indexOf(type) + 1;
  }

  static @Nullable ElementType readType(FrameInput in) {
    int code = (int) in.number("an element type", 0, TYPES.size());
    return code == 0 ? null : TYPES.get(code - 1);
  }

  /** The start of a span, as far as it fits in {@link #bytes}. */
  static Span piece(Span span, long from, long most) {
    long room = Math.min(most, PIECE_BYTES / span.type().bytes());
    return span.slice(from, Math.min(span.length() - from, room));
  }

  /** Boxed floats are equal if their bits are, or if both are NaN, as the journal needs. */
  static Object element(byte[] bytes, ElementType type, int index) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(index * type.bytes());
    return switch (type) {
      case BYTE -> buffer.get();
      case SHORT -> buffer.getShort();
      case INT -> buffer.getInt();
      case LONG -> buffer.getLong();
      case FLOAT -> buffer.getFloat();
      case DOUBLE -> buffer.getDouble();
      case BOOLEAN -> buffer.get() != 0;
      case CHAR -> "U+%04X".formatted((int) buffer.getChar());
      case FLOAT16 -> Float.float16ToFloat(buffer.getShort());
      case BFLOAT16 -> Float.intBitsToFloat(buffer.getShort() << Short.SIZE);
      case COMPLEX_FLOAT -> List.of(buffer.getFloat(), buffer.getFloat());
      case COMPLEX_DOUBLE -> List.of(buffer.getDouble(), buffer.getDouble());
    };
  }

  void pack(Span elements) {
    Span piece = elements.parts();
    ValueLayout layout = layout(piece);
    piece.memory().space().pack(piece, 0, piece.length(), staging, 0);
    MemorySegment.copy(
        staging, layout, 0, stored, layout.withOrder(LITTLE_ENDIAN), 0, piece.length());
  }

  void unpack(Span elements) {
    Span piece = elements.parts();
    ValueLayout layout = layout(piece);
    MemorySegment.copy(
        stored, layout.withOrder(LITTLE_ENDIAN), 0, staging, layout, 0, piece.length());
    piece.memory().space().unpack(staging, 0, piece, 0, piece.length());
  }

  private static ValueLayout layout(Span span) {
    return switch (span.type().bytes()) {
      case Byte.BYTES -> ValueLayout.JAVA_BYTE;
      case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
      case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
      case Long.BYTES -> ValueLayout.JAVA_LONG_UNALIGNED;
      default -> throw new IllegalArgumentException("no stored form for " + span.type() + "s");
    };
  }
}
