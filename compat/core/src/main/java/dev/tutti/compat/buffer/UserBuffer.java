package dev.tutti.compat.buffer;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a program has passed to a call.
 *
 * @param memory an array, a segment, or null
 * @param origin the byte of the memory that displacements count from
 */
public record UserBuffer(@Nullable Object memory, long origin) {
  /** The element type of a primitive array, or null for anything else. */
  public static @Nullable ElementType elementOf(@Nullable Object array) {
    return switch (array) {
      case double[] _ -> ElementType.DOUBLE;
      case int[] _ -> ElementType.INT;
      case byte[] _ -> ElementType.BYTE;
      case long[] _ -> ElementType.LONG;
      case float[] _ -> ElementType.FLOAT;
      case char[] _ -> ElementType.CHAR;
      case short[] _ -> ElementType.SHORT;
      case boolean[] _ -> ElementType.BOOLEAN;
      case null, default -> null;
    };
  }

  /** A new array that holds so many bytes of such elements. */
  public static Object newArray(ElementType element, long bytes) {
    int length = Math.toIntExact(Math.ceilDiv(bytes, element.bytes()));
    return switch (element) {
      case DOUBLE -> new double[length];
      case INT -> new int[length];
      case LONG -> new long[length];
      case FLOAT -> new float[length];
      case CHAR -> new char[length];
      case SHORT -> new short[length];
      case BOOLEAN -> new boolean[length];
      default -> new byte[Math.toIntExact(bytes)];
    };
  }

  /** The same memory, with its origin so many bytes further on. */
  public UserBuffer plus(long bytes) {
    return new UserBuffer(memory, Math.addExact(origin, bytes));
  }

  /** Throws unless the data of so many items lies within the memory. */
  void requireRoom(long count, TypeMap type) {
    if (memory == null) {
      throw ErrorClass.BUFFER.error("the buffer is null, but the count is %d", count);
    }
    if (memory instanceof boolean[] && type.element != ElementType.BOOLEAN) {
      throw ErrorClass.BUFFER.error("a boolean[] cannot hold %ss", type.element);
    }
    ElementType element = elementOf(memory);
    int unit = element == null ? 1 : element.bytes();
    long length =
        memory instanceof MemorySegment bytes ? bytes.byteSize() : Array.getLength(memory);
    long first = origin + type.first(count);
    long end = origin + type.end(count);
    if (first < 0 || end > length * unit) {
      boolean isArray = memory.getClass().isArray();
      throw ErrorClass.BUFFER.error(
          "count %d needs %s %d to %d of the buffer, but it is %s",
          count,
          isArray ? "elements" : "bytes",
          Math.floorDiv(first, unit),
          Math.floorDiv(end - 1, unit),
          isArray
              ? memory.getClass().getComponentType().getSimpleName() + "[" + length + "]"
              : length + " bytes long");
    }
  }

  /** Views so many bytes, from a displacement on, as elements. */
  Span span(long displacement, long bytes, ElementType element) {
    if (bytes == 0) {
      return Span.zeros(element, 0);
    }
    long start = origin + displacement;
    int shift = Integer.numberOfTrailingZeros(element.bytes());
    if (elementOf(memory) != element || (start >> shift << shift) != start) {
      return Span.of(segment().asSlice(start, bytes), element);
    }
    Span whole = wholeArray();
    return whole.byteSize() == bytes ? whole : whole.slice(start >> shift, bytes >> shift);
  }

  /** Copies the data of so many items into packed bytes, or else out of them while they last. */
  void copyPacked(long count, TypeMap type, MemorySegment packed, boolean isPacking) {
    if (packed.byteSize() == 0) {
      return;
    }
    MemorySegment own = memory instanceof boolean[] ? null : segment();
    long[] done = {0};
    type.forEachRun(
        origin,
        count,
        (offset, length) -> {
          long bytes = Math.min(length, packed.byteSize() - done[0]);
          if (own == null) {
            Span flags = wholeArray().slice(offset, bytes);
            Span copy = Span.of(packed.asSlice(done[0], bytes), ElementType.BOOLEAN);
            (isPacking ? flags : copy).copyTo(isPacking ? copy : flags);
          } else if (isPacking) {
            MemorySegment.copy(own, offset, packed, done[0], bytes);
          } else {
            MemorySegment.copy(packed, done[0], own, offset, bytes);
          }
          done[0] += bytes;
          return done[0] < packed.byteSize();
        });
  }

  void requireWritable() {
    if (memory instanceof MemorySegment bytes && bytes.isReadOnly()) {
      throw ErrorClass.BUFFER.error("the buffer to receive into is read-only");
    }
  }

  private MemorySegment segment() {
    return memory instanceof MemorySegment bytes ? bytes : wholeArray().segment();
  }

  private Span wholeArray() {
    return switch (memory) {
      case double[] array -> Span.of(array);
      case int[] array -> Span.of(array);
      case byte[] array -> Span.of(array);
      case long[] array -> Span.of(array);
      case float[] array -> Span.of(array);
      case char[] array -> Span.of(array);
      case short[] array -> Span.of(array);
      case boolean[] array -> Span.of(array);
      case null, default -> throw ErrorClass.TYPE.error("this call cannot take objects");
    };
  }
}
