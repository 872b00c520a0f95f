package mpi;

import dev.tutti.compat.buffer.UserBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * The buffers that {@link MPI#newByteBuffer} has made. A datatype may reach back before the start
 * of a slice, and Java offers no way from a slice to the memory that it was cut from.
 */
final class DirectBuffers {
  private static final class Entry extends WeakReference<ByteBuffer> {
    final long address;

    Entry(ByteBuffer buffer, ReferenceQueue<ByteBuffer> queue) {
      super(buffer, queue);
      address = MemorySegment.ofBuffer(buffer).address();
    }
  }

  private final ConcurrentSkipListMap<Long, Entry> byAddress = new ConcurrentSkipListMap<>();
  private final ReferenceQueue<ByteBuffer> collected = new ReferenceQueue<>();

  ByteBuffer allocate(int capacity) {
    while (collected.poll() instanceof Entry gone) byAddress.remove(gone.address, gone);
    ByteBuffer buffer = ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
    Entry entry = new Entry(buffer, collected);
    // One that was collected, but is not in the queue yet, may lie inside the new one.
    byAddress.subMap(entry.address, entry.address + capacity).clear();
    byAddress.put(entry.address, entry);
    return buffer;
  }

  /** All of the memory that a slice lies in, or just the slice if that is not known. */
  UserBuffer enclosing(MemorySegment slice) {
    Map.Entry<Long, Entry> below = byAddress.floorEntry(slice.address());
    ByteBuffer whole = below == null ? null : below.getValue().get();
    if (below == null
        || whole == null
        || slice.address() + slice.byteSize() > below.getKey() + whole.capacity()) {
      return new UserBuffer(slice, 0);
    }
    return new UserBuffer(
        MemorySegment.ofBuffer(whole.duplicate().clear()), slice.address() - below.getKey());
  }
}
