package dev.tutti;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of a {@link Communicator} for strings, and for values that have a codec.
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public interface ValueCollectives extends Collectives {
  /** Returns a decoded copy of the root's value, at the root too. */
  default <T> T broadcastValue(@Nullable T value, Codec<T> codec, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "broadcastValue", rank());
    Span encoded =
        Arguments.isAt(root, "broadcastValue", this)
            ? encoding.encode(Arguments.present(value, "value", "broadcastValue", root))
            : null;
    return encoding.decode(broadcastCopy(encoded, root), root);
  }

  /** Returns the root's string. */
  default String broadcastString(@Nullable String text, int root) {
    return broadcastValue(text, Codec.STRING, root);
  }

  /** Returns the ranks' values in rank order at the root, and nothing elsewhere. */
  default <T> Optional<List<T>> gatherValues(T value, Codec<T> codec, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "gatherValues", rank());
    Arguments.isAt(root, "gatherValues", this);
    return gatherv(encoding.encode(value), root).map(encoding::decodeAll);
  }

  /** Returns the ranks' strings in rank order at the root, and nothing elsewhere. */
  default Optional<List<String>> gatherStrings(String text, int root) {
    return gatherValues(text, Codec.STRING, root);
  }

  /** Returns the ranks' values in rank order. */
  default <T> List<T> allgatherValues(T value, Codec<T> codec) {
    Encoding<T> encoding = new Encoding<>(codec, "allgatherValues", rank());
    return encoding.decodeAll(allgatherv(encoding.encode(value)));
  }

  /** Returns the ranks' strings in rank order. */
  default List<String> allgatherStrings(String text) {
    return allgatherValues(text, Codec.STRING);
  }

  /** Returns a decoded copy of this rank's value in the root's list, which has one per rank. */
  default <T> T scatterValues(@Nullable List<? extends T> values, Codec<T> codec, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "scatterValues", rank());
    Blocks all =
        Arguments.isAt(root, "scatterValues", this) ? encoding.encodeAll(values, size()) : null;
    return encoding.decode(scatterv(all, root), root);
  }

  /** Sends each rank its value in the list, and returns those that they sent here in rank order. */
  default <T> List<T> alltoallValues(List<? extends T> values, Codec<T> codec) {
    Encoding<T> encoding = new Encoding<>(codec, "alltoallValues", rank());
    return encoding.decodeAll(alltoallv(encoding.encodeAll(values, size())));
  }

  /** Like {@link #allreduceValues}, but returns the result at the root, and nothing elsewhere. */
  default <T> Optional<T> reduceValues(
      T value, Codec<T> codec, BinaryOperator<T> function, int root) {
    Encoding<T> encoding = new Encoding<>(codec, "reduceValues", rank());
    Arguments.isAt(root, "reduceValues", this);
    Span result = new ValueFold<>(encoding, function).toFirstRank(value, this);
    // As a collective, this last step also shows the checker whether the ranks agree on the root.
    return gatherv(result, root).map(all -> encoding.decode(all.block(0), 0));
  }

  /**
   * Returns the ranks' values folded over the tree of all reductions, with lower ranks on the left.
   *
   * @param function combines two decoded copies, which it may change and return. It must not
   *     communicate.
   * @throws TuttiException on the rank where the function throws or returns null
   */
  default <T> T allreduceValues(T value, Codec<T> codec, BinaryOperator<T> function) {
    Encoding<T> encoding = new Encoding<>(codec, "allreduceValues", rank());
    Span result = new ValueFold<>(encoding, function).toFirstRank(value, this);
    return encoding.decode(broadcastCopy(result, 0), 0);
  }
}
