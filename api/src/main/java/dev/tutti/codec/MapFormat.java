package dev.tutti.codec;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/** A length and each key with its value, in a {@link StableOrder}. */
public record MapFormat<K, V>(Format<K> key, Format<V> value) implements Format<Map<K, V>> {
  @Override
  public Class<?> type() {
    return Map.class;
  }

  @Override
  public String shape() {
    return "Map<" + key.shape() + "," + value.shape() + ">";
  }

  @Override
  public void write(Map<K, V> map, MessageOutput out) throws IOException {
    StableOrder.write(
        map.entrySet(),
        map instanceof SequencedMap<?, ?>,
        Map.Entry::getKey,
        key,
        entry -> value.write(FormatException.present(entry.getValue(), "a map's value"), out),
        out);
  }

  @Override
  public Map<K, V> read(MessageInput in) throws IOException {
    in.nesting.enter();
    Map<K, V> map = new LinkedHashMap<>();
    for (int left = in.readLength("a map", 2); left > 0; left--) {
      if (map.put(key.read(in), value.read(in)) != null) {
        throw FormatException.damaged("key " + map.size() + " of a map equals an earlier one");
      }
    }
    in.nesting.leave();
    return map;
  }
}
