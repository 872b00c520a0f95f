package dev.tutti.compat.buffer;

import dev.tutti.compat.datatype.TypeMap;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The last few arrays that calls were given. Checking one and making its span costs a third as much
 * as a short message, and loops pass the same ones again and again. No array is kept alive.
 */
public final class RecentData {
  private static final int SLOTS = 64;

  private final AtomicReferenceArray<@Nullable WeakReference<Data>> slots =
      new AtomicReferenceArray<>(SLOTS);

  /** Data that was kept with these arguments, or null. */
  @SuppressWarnings("ReferenceEquality") // Arrays are told apart by identity.
  public @Nullable Data find(@Nullable Object array, long origin, int count, TypeMap type) {
    WeakReference<Data> slot = slots.get(slotOf(array, origin));
    Data data = slot == null ? null : slot.get();
    return data != null
            && data.buffer().memory() == array
            && data.buffer().origin() == origin
            && data.count() == count
            && data.type() == type
        ? data
        : null;
  }

  /** Returns its argument. */
  public Data keep(Data data) {
    UserBuffer buffer = data.buffer();
    if (buffer.array() != null) {
      slots.setRelease(slotOf(buffer.memory(), buffer.origin()), new WeakReference<>(data));
    }
    return data;
  }

  private static int slotOf(@Nullable Object array, long origin) {
    return (System.identityHashCode(array) + (int) ((origin * 0x9E3779B9L) >>> 26)) & (SLOTS - 1);
  }
}
