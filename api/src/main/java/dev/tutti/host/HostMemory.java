package dev.tutti.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.tutti.ElementType;
import dev.tutti.spi.Memory;
import dev.tutti.spi.MemorySpace;
import dev.tutti.storage.Storage;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Heap or native memory of this process. */
public final class HostMemory implements Memory {
  // A read-only segment does not give its array away.
  private static final Object HIDDEN_ARRAY = new Object();

  private final MemorySegment segment;

  // Elements of arrays bypass the segment: an access that has met heap, native and mapped segments
  // is many times slower than one that has met a single kind.
  private final @Nullable Object array;

  // What the segment's address counts from: null for native memory.
  private final @Nullable Object base;

  public HostMemory(MemorySegment segment, @Nullable Object array) {
    this.segment = segment;
    this.array = array;
    this.base =
        array != null || segment.isNative() ? array : segment.heapBase().orElse(HIDDEN_ARRAY);
  }

  @Override
  public MemorySegment segment() {
    return segment;
  }

  /** The same bytes for a span of this type, which must not meet an array of another. */
  public HostMemory viewedAs(ElementType type) {
    return array == null || (Storage.of(type).isKindOf(array) && !Storage.isPair(type))
        ? this
        : new HostMemory(segment, null);
  }

  /** The array that is exactly this memory, if the span was made from one and is not complex. */
  public @Nullable Object array() {
    return array;
  }

  @Override
  public MemorySpace space() {
    return HostSpace.INSTANCE;
  }

  @Override
  public long byteSize() {
    return segment.byteSize();
  }

  @Override
  public long address() {
    return array == null ? segment.address() : 0;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Arrays are told apart by identity.
  public boolean sharesAddressesWith(Memory other) {
    return other instanceof HostMemory host
        && ((base == HIDDEN_ARRAY || host.base == HIDDEN_ARRAY)
            ? segment.asOverlappingSlice(host.segment).isPresent()
            : host.base == base);
  }

  @Override
  public boolean isAccessible() {
    return array != null
        || (segment.scope().isAlive() && segment.isAccessibleBy(Thread.currentThread()));
  }

  @Override
  public boolean isReadOnly() {
    return array == null && segment.isReadOnly();
  }

  // With instanceof, the JIT would guess the array's type, and compile again when it was wrong.
  public long bits(ElementType type, long offset) {
    if (array == null) {
      return bits(segment, type, offset);
    }
    Class<?> kind = array.getClass();
    if (kind == double[].class) {
      return Double.doubleToRawLongBits(((double[]) array)[(int) (offset >> 3)]);
    } else if (kind == float[].class) {
      return Float.floatToRawIntBits(((float[]) array)[(int) (offset >> 2)]);
    } else if (kind == long[].class) {
      return ((long[]) array)[(int) (offset >> 3)];
    } else if (kind == int[].class) {
      return ((int[]) array)[(int) (offset >> 2)];
    } else if (kind == short[].class) {
      return ((short[]) array)[(int) (offset >> 1)];
    }
    return ((byte[]) array)[(int) offset];
  }

  public void setBits(ElementType type, long offset, long bits) {
    if (array == null) {
      setBits(segment, type, offset, bits);
      return;
    }
    Class<?> kind = array.getClass();
    if (kind == double[].class) {
      ((double[]) array)[(int) (offset >> 3)] = Double.longBitsToDouble(bits);
    } else if (kind == float[].class) {
      ((float[]) array)[(int) (offset >> 2)] = Float.intBitsToFloat((int) bits);
    } else if (kind == long[].class) {
      ((long[]) array)[(int) (offset >> 3)] = bits;
    } else if (kind == int[].class) {
      ((int[]) array)[(int) (offset >> 2)] = (int) bits;
    } else if (kind == short[].class) {
      ((short[]) array)[(int) (offset >> 1)] = (short) bits;
    } else {
      ((byte[]) array)[(int) offset] = (byte) bits;
    }
  }

  static long bits(MemorySegment segment, ElementType type, long offset) {
    return switch (type.bytes()) {
      case Byte.BYTES -> segment.get(JAVA_BYTE, offset);
      case Short.BYTES -> segment.get(JAVA_SHORT_UNALIGNED, offset);
      case Integer.BYTES -> segment.get(JAVA_INT_UNALIGNED, offset);
      case Long.BYTES -> segment.get(JAVA_LONG_UNALIGNED, offset);
      default -> throw Storage.missing(type);
    };
  }

  static void setBits(MemorySegment segment, ElementType type, long offset, long bits) {
    switch (type.bytes()) {
      case Byte.BYTES -> segment.set(JAVA_BYTE, offset, (byte) bits);
      case Short.BYTES -> segment.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
      case Integer.BYTES -> segment.set(JAVA_INT_UNALIGNED, offset, (int) bits);
      case Long.BYTES -> segment.set(JAVA_LONG_UNALIGNED, offset, bits);
      default -> throw Storage.missing(type);
    }
  }
}
