package mpi;

import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.RecentData;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads this dialect's buffers: arrays of the datatype's basic type, with offsets in elements. */
final class Buffers {
  private static final RecentData RECENT = new RecentData();

  private Buffers() {}

  static Data data(@Nullable Object buffer, int offset, int count, Datatype type) {
    TypeMap map = Datatype.mapOf(type);
    Data known = RECENT.find(buffer, (long) offset * map.element.bytes(), count, map);
    return known != null ? known : RECENT.keep(checked(buffer, offset, count, map));
  }

  private static Data checked(@Nullable Object buffer, int offset, int count, TypeMap map) {
    if (offset < 0) {
      throw ErrorClass.BUFFER.error("the offset %d is below 0", offset);
    }
    Object array =
        buffer instanceof mpjbuf.Buffer packed ? bytesOf(packed, offset + count) : buffer;
    UserBuffer memory = new UserBuffer(array, (long) offset * map.element.bytes());
    Span view = memory.array();
    boolean fits =
        map.isObjects ? array instanceof Object[] : view != null && view.type() == map.element;
    if (!fits && array != null && map.size > 0) {
      throw wrongArray(array, map);
    }
    return new Data(memory, count, map);
  }

  static DataBlocks blocks(
      Call call,
      @Nullable Object buffer,
      int offset,
      int[] counts,
      int[] displacements,
      Datatype type) {
    return DataBlocks.uneven(data(buffer, offset, 0, type), counts, displacements, call.size());
  }

  /** The bytes of a packed buffer, which first grows to that length if it is shorter. */
  static byte[] bytesOf(mpjbuf.Buffer packed, int length) {
    byte[] bytes = MpiError.present(packed, "the packed buffer").getDynamicBuffer();
    if (bytes.length < length) {
      bytes = Arrays.copyOf(bytes, Math.max(length, 2 * bytes.length));
      packed.setDynamicBuffer(bytes);
    }
    return bytes;
  }

  private static MpiError wrongArray(Object buffer, TypeMap type) {
    return ErrorClass.BUFFER.error(
        "the buffer is a %s, but the datatype needs an array of %ss",
        buffer.getClass().getTypeName(), type.isObjects ? "object" : type.element);
  }
}
