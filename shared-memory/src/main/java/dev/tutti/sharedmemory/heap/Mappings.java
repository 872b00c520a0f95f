package dev.tutti.sharedmemory.heap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Mappings in order of a key, which can be searched without allocating. */
final class Mappings {
  private final List<Mapping> sorted = new ArrayList<>();
  private final ToLongFunction<Mapping> keyOf;

  Mappings(ToLongFunction<Mapping> keyOf) {
    this.keyOf = keyOf;
  }

  int size() {
    return sorted.size();
  }

  void add(Mapping mapping) {
    sorted.add(countUpTo(keyOf.applyAsLong(mapping)), mapping);
  }

  void remove(Mapping mapping) {
    sorted.remove(countUpTo(keyOf.applyAsLong(mapping)) - 1);
  }

  void unmapIf(Predicate<Mapping> condition) {
    for (Mapping mapping : sorted.stream().filter(condition).toList()) {
      remove(mapping);
      mapping.unmap();
    }
  }

  /** The mapping with the greatest key that is not above this one. */
  @Nullable Mapping floor(long key) {
    int count = countUpTo(key);
    return count == 0 ? null : sorted.get(count - 1);
  }

  private int countUpTo(long key) {
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (keyOf.applyAsLong(sorted.get(middle)) <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
