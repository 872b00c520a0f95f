package dev.tutti.compat.buffer;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** {@code pack} and {@code unpack}. Elements are packed as they are, and objects after a length. */
public final class Packing {
  private Packing() {}

  public static int packedSize(int count, TypeMap type) {
    long bytes = count * type.size;
    if (count < 0 || bytes > Integer.MAX_VALUE) {
      throw ErrorClass.COUNT.error(
          "count %d gives %d bytes, which is outside 0..%d", count, bytes, Integer.MAX_VALUE);
    }
    return (int) bytes;
  }

  /**
   * Returns the position after the data.
   *
   * @param room gives the array to pack into, and is told how long that must be
   */
  public static int pack(Data data, IntFunction<byte[]> room, int position) {
    if (!data.type().isObjects) {
      int bytes = Math.toIntExact(data.byteSize());
      data.packInto(range(room.apply(position + bytes), position, bytes));
      return position + bytes;
    }
    MemorySegment objects = ObjectMessages.encode(data).segment();
    int bytes = Math.toIntExact(Integer.BYTES + objects.byteSize());
    MemorySegment target = range(room.apply(position + bytes), position, bytes);
    target.set(ValueLayout.JAVA_INT_UNALIGNED, 0, bytes - Integer.BYTES);
    target.asSlice(Integer.BYTES).copyFrom(objects);
    return position + bytes;
  }

  /** Returns the position after the data. */
  public static int unpack(byte[] packed, int position, Data data) {
    if (!data.type().isObjects) {
      data.unpack(range(packed, position, data.byteSize()));
      return position + (int) data.byteSize();
    }
    int bytes = range(packed, position, Integer.BYTES).get(ValueLayout.JAVA_INT_UNALIGNED, 0);
    MemorySegment objects = range(packed, position + Integer.BYTES, bytes);
    ObjectMessages.scatter(
        ObjectMessages.decode(Span.of(objects, ElementType.BYTE), data.type()), data);
    return position + Integer.BYTES + bytes;
  }

  private static MemorySegment range(byte @Nullable [] packed, int position, long bytes) {
    if (packed == null) {
      throw ErrorClass.BUFFER.error("the packed buffer is null");
    }
    if (position < 0 || bytes < 0 || position + bytes > packed.length) {
      throw ErrorClass.BUFFER.error(
          "%d bytes at position %d do not fit in a packed buffer of %d",
          bytes, position, packed.length);
    }
    return MemorySegment.ofArray(packed).asSlice(position, bytes);
  }
}
