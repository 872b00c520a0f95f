package dev.tutti.gpu.staging;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A device in host memory, whose copies happen only when something waits for them. */
final class DelayedCopies implements CopyEngine {
  final Set<MemorySegment> pinned = new HashSet<>();
  int pinnedEver;
  int done;

  private final List<Runnable> queue = new ArrayList<>();

  int queued() {
    return queue.size();
  }

  @Override
  public MemorySegment allocatePinned(long bytes) {
    MemorySegment memory = Arena.ofAuto().allocate(bytes, Long.BYTES);
    pinned.add(memory);
    pinnedEver++;
    return memory;
  }

  @Override
  public void freePinned(MemorySegment memory) {
    if (!pinned.remove(memory)) {
      throw new AssertionError("freed twice");
    }
  }

  @Override
  public void copy(View from, View to, long bytes) {
    queue.add(() -> {
      for (long i = 0; i < bytes / from.elementBytes(); i++) {
        element(to, i).copyFrom(element(from, i));
      }
    });
  }

  @Override
  public Marker newMarker() {
    return new Marker() {
      private int position;

      @Override
      public void place() {
        position = queue.size();
      }

      @Override
      public void await() {
        for (; done < position; done++) {
          queue.get(done).run();
        }
      }

      @Override
      public void destroy() {}
    };
  }

  private static MemorySegment element(View view, long i) {
    long place = i;
    for (View.Level level : view.levels()) {
      place += (level.phase() + place) / level.block() * level.gap();
    }
    return MemorySegment.ofAddress(view.address() + place * view.elementBytes())
        .reinterpret(view.elementBytes());
  }
}
