package dev.tutti.gpu.direct;

import dev.tutti.gpu.cuda.ForeignMemory;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.staging.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Other ranks' allocations that are mapped here. Mapping one costs far more than a copy. */
final class Imports {
  private record Key(int rank, long id) {}

  private record Mapping(Allocation theirs, long base) {}

  private final ForeignMemory sharing;
  private final Map<Key, Mapping> mappings = new HashMap<>();

  // By rank, the serial of the first ticket after its latest recall.
  private final Map<Integer, Long> freshFrom = new HashMap<>();

  Imports(ForeignMemory sharing) {
    this.sharing = sharing;
  }

  /**
   * Where a message is in this process.
   *
   * @throws dev.tutti.TuttiException if it cannot be mapped
   */
  View viewOf(int source, TicketContents message) {
    Key key = new Key(source, message.allocation().id());
    Mapping mapping = mappings.get(key);
    if (mapping == null) {
      forgetOverlapping(source, message.allocation());
      mapping = new Mapping(message.allocation(), sharing.open(message.handle().words()));
      mappings.put(key, mapping);
    }
    return message.viewFrom(mapping.base);
  }

  /**
   * Whether a ticket's handle could be of freed memory. The ticket of a send that has failed
   * outlives the recall of its allocation.
   */
  boolean mayBeStale(int source, TicketContents message) {
    return message.serial() < freshFrom.getOrDefault(source, 0L)
        && !mappings.containsKey(new Key(source, message.allocation().id()));
  }

  void recalled(int rank, long id, long nextSerial) {
    freshFrom.put(rank, nextSerial);
    forget(rank, id);
  }

  private void forget(int rank, long id) {
    Mapping mapping = mappings.remove(new Key(rank, id));
    if (mapping != null) {
      sharing.close(mapping.base);
    }
  }

  void close() {
    List.copyOf(mappings.keySet()).forEach(key -> forget(key.rank, key.id));
  }

  // What a program has freed behind Tutti's back would stand in the way of its successor.
  private void forgetOverlapping(int rank, Allocation fresh) {
    for (Map.Entry<Key, Mapping> entry : Map.copyOf(mappings).entrySet()) {
      Allocation old = entry.getValue().theirs;
      if (entry.getKey().rank == rank
          && old.base() < fresh.base() + fresh.bytes()
          && fresh.base() < old.base() + old.bytes()) {
        forget(rank, old.id());
      }
    }
  }
}
