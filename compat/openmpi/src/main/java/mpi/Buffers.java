package mpi;

import static java.util.Objects.requireNonNull;

import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.RecentData;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads this dialect's buffers. An array of any primitive holds items of any datatype, and a {@link
 * Buffer} counts from its start, whatever its position and limit.
 */
final class Buffers {
  static final DirectBuffers DIRECT = new DirectBuffers();

  private static final RecentData RECENT = new RecentData();

  private Buffers() {}

  static Data data(@Nullable Object buffer, int count, Datatype type) {
    TypeMap map = Datatype.committed(type);
    Data known = RECENT.find(buffer, 0, count, map);
    return known != null ? known : RECENT.keep(new Data(memoryOf(buffer, map), count, map));
  }

  static DataBlocks blocks(
      int size, @Nullable Object buffer, int[] counts, int[] displacements, Datatype type) {
    return DataBlocks.uneven(data(buffer, 0, type), counts, displacements, size);
  }

  /** Blocks with a type each, whose displacements are in bytes. */
  static DataBlocks blocks(
      int size, @Nullable Object buffer, int[] counts, int[] displacements, Datatype[] types) {
    MpiError.atLeast(size, counts, "counts");
    MpiError.atLeast(size, displacements, "displacements");
    List<Data> blocks = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      TypeMap map = Datatype.committed(i < types.length ? types[i] : null);
      blocks.add(new Data(memoryOf(buffer, map).plus(displacements[i]), counts[i], map));
    }
    return new DataBlocks(blocks);
  }

  private static UserBuffer memoryOf(@Nullable Object buffer, TypeMap type) {
    UserBuffer plain = new UserBuffer(buffer, 0);
    return plain.array() != null || buffer == null ? plain : memoryBehind(buffer, type);
  }

  private static UserBuffer memoryBehind(Object buffer, TypeMap type) {
    if (!(buffer instanceof Buffer view)) {
      throw ErrorClass.BUFFER.error(
          "the buffer is a %s, but must be an array of primitives or a java.nio.Buffer",
          buffer.getClass().getTypeName());
    }
    if (view.hasArray()) {
      UserBuffer whole = new UserBuffer(view.array(), 0);
      return whole.plus((long) view.arrayOffset() * requireNonNull(whole.array()).type().bytes());
    }
    boolean isWhole = view.position() == 0 && view.limit() == view.capacity();
    MemorySegment bytes = MemorySegment.ofBuffer(isWhole ? view : view.duplicate().clear());
    boolean reachesBack = type.first < 0 || type.extent() < 0;
    return reachesBack && view.isDirect() && !view.isReadOnly()
        ? DIRECT.enclosing(bytes)
        : new UserBuffer(bytes, 0);
  }
}
