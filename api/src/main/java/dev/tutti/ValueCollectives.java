package dev.tutti;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The collectives of a {@link Communicator} for strings, and for values that have a codec. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public interface ValueCollectives extends Collectives {
  /** Returns a decoded copy of the root's value, at the root too. */
  default <T> T broadcast(@Nullable T value, Codec<T> codec, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "broadcast", rank());
    Span encoded =
        rank() == root
            ? encoding.encode(Arguments.present(value, "value", "broadcast", root))
            : null;
    return encoding.decode(broadcastCopy(encoded, root), root);
  }

  /** Returns the root's string. */
  default String broadcast(@Nullable String text, int root) {
    return broadcast(text, Codec.STRING, root);
  }

  /** Returns the ranks' values in rank order at the root, and nothing elsewhere. */
  default <T> Optional<List<T>> gather(T value, Codec<T> codec, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "gather", rank());
    return gatherv(encoding.encode(value), root).map(encoding::decodeAll);
  }

  /** Returns the ranks' strings in rank order at the root, and nothing elsewhere. */
  default Optional<List<String>> gather(String text, int root) {
    return gather(text, Codec.STRING, root);
  }

  /** Returns the ranks' values in rank order. */
  default <T> List<T> allgather(T value, Codec<T> codec) {
    Encoding<T> encoding = new Encoding<>(codec, "allgather", rank());
    return encoding.decodeAll(allgatherv(encoding.encode(value)));
  }

  /** Returns the ranks' strings in rank order. */
  default List<String> allgather(String text) {
    return allgather(text, Codec.STRING);
  }
}
