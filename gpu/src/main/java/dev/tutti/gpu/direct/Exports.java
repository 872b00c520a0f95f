package dev.tutti.gpu.direct;

import dev.tutti.TuttiException;
import dev.tutti.gpu.cuda.ForeignMemory;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.spi.Courier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The IPC handles of this rank's allocations, and who has been given them. CUDA forbids freeing
 * memory that another process has mapped, so a free waits until each has unmapped it.
 */
final class Exports {
  private static final class Export {
    final IpcHandle handle;
    final Set<Integer> holders = new HashSet<>();

    Export(IpcHandle handle) {
      this.handle = handle;
    }
  }

  private record Recall(long id, Set<Integer> holders, Runnable then) {}

  private final ForeignMemory sharing;
  private final LongSupplier nextSerial;
  private final Map<Long, Export> exports = new HashMap<>();
  private final List<Recall> recalls = new ArrayList<>();

  Exports(ForeignMemory sharing, LongSupplier nextSerial) {
    this.nextSerial = nextSerial;
    this.sharing = sharing;
  }

  /** None, for memory that cannot be shared, such as managed memory or a pool's. */
  IpcHandle handleFor(int rank, Allocation allocation) {
    Export export = exports.computeIfAbsent(allocation.id(), _ -> export(allocation));
    if (export.handle.exists()) {
      export.holders.add(rank);
    }
    return export.handle;
  }

  boolean isShared(Allocation allocation) {
    Export export = exports.get(allocation.id());
    return export != null && !export.holders.isEmpty();
  }

  /** Asks the holders to unmap an allocation, and runs the action once they have. */
  void recall(Courier courier, long id, Runnable then) {
    Export export = exports.remove(id);
    Set<Integer> holders = new HashSet<>();
    recalls.stream().filter(earlier -> earlier.id == id).forEach(r -> holders.addAll(r.holders));
    if (export != null) {
      holders.addAll(export.holders);
      export.holders.forEach(rank -> courier.tell(rank, Notes.FORGET, id, nextSerial.getAsLong()));
    }
    if (holders.isEmpty()) {
      then.run();
    } else {
      recalls.add(new Recall(id, holders, then));
    }
  }

  void recallAll(Courier courier) {
    List.copyOf(exports.keySet()).forEach(id -> recall(courier, id, () -> {}));
  }

  /** Whether any rank has or may have something mapped. */
  boolean isAnyShared() {
    return !recalls.isEmpty() || exports.values().stream().anyMatch(e -> !e.holders.isEmpty());
  }

  /** Whether all recalls are over. A rank unmaps everything before it finishes. */
  boolean isSettled(Courier courier) {
    List<Integer> awaited = recalls.stream().flatMap(r -> r.holders.stream()).distinct().toList();
    awaited.stream().filter(courier::hasFinished).forEach(this::gone);
    return recalls.isEmpty();
  }

  void forgotten(int rank, long id) {
    recalls.stream().filter(recall -> recall.id == id).forEach(r -> r.holders.remove(rank));
    endRecalls();
  }

  void gone(int rank) {
    exports.values().forEach(export -> export.holders.remove(rank));
    recalls.forEach(recall -> recall.holders.remove(rank));
    endRecalls();
  }

  private void endRecalls() {
    List<Recall> ended = recalls.stream().filter(recall -> recall.holders.isEmpty()).toList();
    recalls.removeIf(recall -> recall.holders.isEmpty());
    ended.forEach(recall -> recall.then.run());
  }

  private Export export(Allocation allocation) {
    try {
      return new Export(IpcHandle.of(sharing.export(allocation)));
    } catch (TuttiException e) {
      return new Export(IpcHandle.none("" + e.getMessage()));
    }
  }
}
