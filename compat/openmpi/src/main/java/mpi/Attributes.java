package mpi;

import dev.tutti.compat.error.ErrorClass;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values that a program keeps on one communicator or datatype. */
final class Attributes {
  /** The keys of one kind of owner. */
  static final class Keys {
    private final AtomicInteger last = new AtomicInteger(MPI.WIN_DISP_UNIT);
    private final Set<Integer> live = ConcurrentHashMap.newKeySet();

    int create() {
      int key = last.incrementAndGet();
      live.add(key);
      return key;
    }

    void free(int key) {
      require(key);
      live.remove(key);
    }

    private void require(int key) {
      if (!live.contains(key)) {
        throw ErrorClass.KEYVAL.error("key %d is not from createKeyval, or has been freed", key);
      }
    }
  }

  private final Keys keys;
  private final Map<Integer, Optional<Object>> values = new ConcurrentHashMap<>(0);

  Attributes(Keys keys) {
    this.keys = keys;
  }

  void set(int key, @Nullable Object value) {
    keys.require(key);
    values.put(key, Optional.ofNullable(value));
  }

  void setAll(Attributes others) {
    values.putAll(others.values);
  }

  /** A value outlasts its key. */
  Optional<Object> get(int key) {
    if (!values.containsKey(key)) {
      keys.require(key);
    }
    return values.getOrDefault(key, Optional.empty());
  }

  void delete(int key) {
    var _ = get(key);
    values.remove(key);
  }
}
