package dev.tutti.compat.buffer;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a program has passed to a call.
 *
 * @param memory an array, a segment, or null
 * @param origin the byte of the memory that displacements count from
 * @param array a view of all of the memory, if that is an array of primitives
 */
public record UserBuffer(@Nullable Object memory, long origin, @Nullable Span array) {
  public UserBuffer(@Nullable Object memory, long origin) {
    this(memory, origin, viewOf(memory));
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
    return new UserBuffer(memory, Math.addExact(origin, bytes), array);
  }

  /** Throws unless the data of so many items lies within the memory. */
  void requireRoom(long count, TypeMap type) {
    long first = origin + type.first(count);
    long end = origin + type.end(count);
    if (first < 0 || end > byteSize()) {
      throw tooShort(count, type.element, first, end);
    }
    if (memory instanceof boolean[] && type.element != ElementType.BOOLEAN) {
      throw ErrorClass.BUFFER.error("a boolean[] cannot hold %ss", type.element);
    }
  }

  /** Views so many bytes, from a displacement on, as elements. */
  Span span(long displacement, long bytes, ElementType element) {
    if (bytes == 0) {
      return Span.zeros(element, 0);
    }
    long start = origin + displacement;
    int shift = Integer.numberOfTrailingZeros(element.bytes());
    if (array == null || array.type() != element || (start >> shift << shift) != start) {
      return Span.of(segment().asSlice(start, bytes), element);
    }
    return array.byteSize() == bytes ? array : array.slice(start >> shift, bytes >> shift);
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
            Span flags = requireNonNull(array).slice(offset, bytes);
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
    if (array == null && memory instanceof MemorySegment bytes && bytes.isReadOnly()) {
      throw ErrorClass.BUFFER.error("the buffer to receive into is read-only");
    }
  }

  private MemorySegment segment() {
    if (memory instanceof Object[]) {
      throw ErrorClass.TYPE.error("one side of the call has objects, and the other has not");
    }
    return array != null ? array.segment() : (MemorySegment) requireNonNull(memory);
  }

  private long byteSize() {
    if (array != null) {
      return array.byteSize();
    }
    if (memory instanceof Object[] objects) {
      return objects.length;
    }
    return memory instanceof MemorySegment bytes ? bytes.byteSize() : 0;
  }

  private MpiError tooShort(long count, ElementType type, long first, long end) {
    if (memory == null) {
      return ErrorClass.BUFFER.error("the buffer is null, but the count is %d", count);
    }
    int unit = array == null ? 1 : array.type().bytes();
    Class<?> element = memory.getClass().getComponentType();
    return ErrorClass.BUFFER.error(
        "the call's %d %s of %s %s %s %d to %d of the buffer, but it is %s",
        count,
        count == 1 ? "item" : "items",
        type,
        count == 1 ? "needs" : "need",
        element == null ? "bytes" : "elements",
        Math.floorDiv(first, unit),
        Math.floorDiv(end - 1, unit),
        element == null
            ? byteSize() + " bytes long"
            : element.getSimpleName() + "[" + byteSize() / unit + "]");
  }

  // A switch on the type would link method handles on first use, and stay slower afterwards.
  @SuppressWarnings("IfChainToSwitch")
  private static @Nullable Span viewOf(@Nullable Object memory) {
    if (memory instanceof double[] elements) {
      return Span.of(elements);
    } else if (memory instanceof int[] elements) {
      return Span.of(elements);
    } else if (memory instanceof byte[] elements) {
      return Span.of(elements);
    } else if (memory instanceof long[] elements) {
      return Span.of(elements);
    } else if (memory instanceof float[] elements) {
      return Span.of(elements);
    } else if (memory instanceof char[] elements) {
      return Span.of(elements);
    } else if (memory instanceof short[] elements) {
      return Span.of(elements);
    } else if (memory instanceof boolean[] elements) {
      return Span.of(elements);
    }
    return null;
  }
}
